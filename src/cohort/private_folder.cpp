#include "cohort/private_folder.h"

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>

#include "core/error.h"
#include "system/staged_files.h"

namespace kinfant::cohort {
namespace fs = std::filesystem;
namespace {

/// That the group may read, or write along with everyone's reading, is only a usual umask's doing.
bool is_set_up_for_a_group(const fs::path& study, mode_t mode) {
  return (mode & S_ISGID) != 0 || (mode & (S_IWGRP | S_IRWXO)) == S_IWGRP ||
         ::getxattr(study.c_str(), "system.posix_acl_default", nullptr, 0) > 0;
}

}  // namespace

void protect_private_path(const fs::path& study, const fs::path& path) {
  struct stat outer = {};
  struct stat own = {};
  if (::stat(study.c_str(), &outer) != 0 || ::stat(path.c_str(), &own) != 0) {
    return;
  }
  const bool shared =
      is_set_up_for_a_group(study, outer.st_mode) &&
      (own.st_gid == outer.st_gid || ::chown(path.c_str(), own.st_uid, outer.st_gid) == 0);
  mode_t mode = shared ? S_IRWXU | S_ISGID | (outer.st_mode & S_IRWXG) : S_IRWXU;
  if (!S_ISDIR(own.st_mode)) {
    mode &= DEFFILEMODE;
  }
  if ((own.st_mode & ALLPERMS) != mode) {
    ::chmod(path.c_str(), mode);  // Only its owner can, and only on a disk that has permissions.
  }
}

bool is_shut_out_of_private_folder(const fs::path& study) {
  return ::access(private_folder(study).c_str(), X_OK) != 0 && errno == EACCES;
}

void require_access_to_private_folder(const fs::path& study) {
  if (is_shut_out_of_private_folder(study)) {
    throw input_error(
        "{}: belongs to another user. To share the study with a group, its owner runs: chgrp -R "
        "GROUP STUDY && chmod -R g+rwX STUDY && chmod g+s STUDY",
        private_folder(study).string());
  }
}

void protect_private_folder(const fs::path& study) {
  protect_private_path(study, private_folder(study));
  require_access_to_private_folder(study);
}

void make_private_folder(const fs::path& study, const fs::path& folder) {
  fs::path path = study;
  for (const fs::path& name : folder.lexically_relative(study)) {
    path /= name;
    ::mkdir(path.c_str(), S_IRWXU);  // A failure is told below.
    protect_private_path(study, path);
  }
  require_access_to_private_folder(study);
  system::require_writable_folder(folder);
}

}  // namespace kinfant::cohort
