// Writes each fuzzer's first inputs to FOLDER/<fuzzer>/corpus.

#include <fstream>

#include "formats/model_file.h"
#include "formats/pose_writers.h"
#include "pose_samples/pose_samples.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;

/// Without its first two lines, which the fuzzer adds.
std::string model_body() {
  formats::ModelFile model{.card = {.settings = {{"bins", "8"}},
                                    .joints = {Joint::kNose, Joint::kLeftKnee},
                                    .ages = AgeRange{70, 90},
                                    .classes = {{"no", 3, 4}, {"yes", 5, 6}},
                                    .decision = {0.4, Calibration{2, -1}},
                                    .validation = CardValidation{5, {{"auc", {0.8, 0.6, 0.9}}}}}};
  model.arrays.add("a", Array{{2, 1}, std::vector<float>{1, 2}});
  model.arrays.add("b", std::vector<double>{0.5});
  model.arrays.add("c", std::vector<std::int32_t>{7});
  const std::string bytes = formats::to_model_bytes(model);
  return bytes.substr(bytes.find('{'));
}

/// With a byte-order mark, from ASCII.
std::string utf16(std::string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char c : text) {
    bytes += {c, '\0'};
  }
  return bytes;
}

void write_seeds(const fs::path& root) {
  const auto seed = [&](const char* fuzzer, const std::string& name) {
    fs::create_directories(root / fuzzer / "corpus");
    return root / fuzzer / "corpus" / name;
  };
  // libFuzzer takes the files in a format's folder one by one.
  for (const PoseSample& sample : pose_samples()) {
    if (!sample.format.ends_with("H5")) {
      sample.write(seed("poses_fuzzer", sample.name), sample_motion(2));
    }
  }
  write_openpose_crowd(seed("poses_fuzzer", "crowd"), {sample_motion(1), sample_motion(1)});
  std::ofstream(seed("poses_fuzzer", "short"))
      << "frame,time_s,LHand_x,LHand_y\n0,0,50,60\n2,1,,\n";
  std::ofstream(seed("poses_fuzzer", "tracks"))
      << "track,frame_idx,lhip.x,lhip.y,lknee.x,lknee.y\na,0,10,10,10,50\nb,0,300,200,300,300\n"
         "b,1,11,10,11,50\n,3,90,90,90,130\n";
  std::ofstream(seed("poses_fuzzer", "tracked")) << formats::to_kinfant_csv(
      sample_motion(2), {true, 2, {{"a", "b, c"}, {"cut", "", Stretch{0.01, 0.05}}}});
  std::ofstream(seed("poses_fuzzer", "depth")) << "time,joint,x,y,z\n0,lhip,2,1,9\n0,rhip,-2,1,"
                                                  "9\n0,lsho,3,1,0\n0,rsho,-3,2,0\n40,lhip,2,1,8\n";
  std::ofstream(seed("poses_fuzzer", "corrected"))
      << "track,frame_idx,instance.score,a.x,a.y,b.x,b.y\n,0,,50,60,50,160\nt,0,1,58,60,50,160\n";
  std::ofstream(seed("poses_fuzzer", "halves"))
      << npy_bytes("<f2", {2, 1, 2, 3}, "aBcDeFgHiJkLmNoPqRsTuVwX", true);
  std::ofstream(seed("table_fuzzer", "plain")) << "x,note\n1.5,\"a \"\"b\"\",\nc\"\nNA,'=1+1\n";
  std::ofstream(seed("table_fuzzer", "saved"))
      << "\xEF\xBB\xBFsep=;\r\nTitle\r\n;\r\nX;y\r\n1,5; é \r\n";
  std::ofstream(seed("table_fuzzer", "corrections"))
      << "frame,joint,x,y,last_frame,kind\n-,-,px,px\n3,left_wrist,(1.5),２ px\n4,nose,,,9\n"
         "5,left_knee,,,7,swap\n";
  std::ofstream(seed("table_fuzzer", "wide")) << utf16("x\ty\n#NUM!\tErr:502\n");
  std::ofstream(seed("model_fuzzer", "body")) << model_body();
  std::ofstream(seed("model_fuzzer", "sealed")) << formats::sealed_model(model_body());
  std::ofstream(seed("sheet_fuzzer", "text"))
      << "file;infant;recording;birth_date;gestation;recording_date;age;fps;note\n"
         "VID_20260614.mp4;007;../x;01/01/26;28+3;14 Jun 2026;11+6;29,97;_x0041_ 46023\n";
  std::ofstream(seed("sheet_fuzzer", "wide"))
      << utf16("file\tinfant\tage\na\t007\t#NULL!\nb\t7\t3\n");
  std::ofstream(seed("sheet_fuzzer", "weeks"))
      << "~\nfile,infant,age,age_days,birth_date,gestation,ga_days,recording_date,site\n"
         "a,1,11.857,,2026-01-01,28,3,2026-06-14,\x95\x5C\nb,1.2E+11,12,3,,,,,\n";
  std::ofstream(seed("sheet_fuzzer", "events"))
      << "infant,event_name,repeat_instrument,repeat_instance,birth_date,gestation,gestation_days,"
         "file,recording_date,x,x_complete\n1,a,,,2026-01-01,28,6,,,p,2\n1,b,v,1,,,,f,2026-06-14,,"
         "0\n"
         "1,c,v,2,,,,g,2026-06-20,q,0\n1,b,v,3,,,,,2026-06-21,,\n";
  std::ofstream(seed("sheet_fuzzer", "joined"))
      << "file,infant,recording_date\na,1,14/06/26\nb,1,\n,1,\n\vinfant;age;x\n1;12;p\n\v"
         "file,recording,x\na,,q\n,b,p\n\vinfant,recording_date\n1,2026-06-14\n";
  std::ofstream(seed("sheet_fuzzer", "parts"))
      << R"(<w><workbookPr date1904="1"/><sheets><sheet name="s" r:id="a"/></sheets></w>)" << '\f'
      << R"(<r><l Id="a" Target="a"/><l Type="/styles" Target="b"/>)"
         R"(<l Type="/sharedStrings" Target="/xl/c"/></r>)"
      << '\f'
      << R"(<w><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>infant</t>)"
         R"(</is></c><c t="str"><v>age</v></c></row><row><c t="str"><f/><v>a</v></c><c><v>7</v></c>)"
         R"(<c><f t="shared" si="0">-3+2</f><v>-1</v></c><c s="1"><v>46023</v></c></row><row><c/>)"
         R"(<c t="e"><v>#N/A</v></c><c><f t="shared" si="0"/><v>-1</v></c><c><v>1</v></c></row>)"
         R"(</sheetData><mergeCells><m ref="A2:A3"/><m ref="C2:C3"/></mergeCells></w>)"
      << '\f'
      << R"(<s><numFmts><n numFmtId="9" formatCode="[$]d\-m"/></numFmts>)"
         R"(<cellXfs><x/><x numFmtId="9"/></cellXfs></s>)"
      << '\f' << "<s><si><r><t>file</t></r></si></s>";
  std::ofstream(seed("elan_fuzzer", "tiers"))
      << R"(<ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR TIME_ORIGIN="5"/></HEADER><TIME_ORDER>)"
         R"(<TIME_SLOT TIME_SLOT_ID="s" TIME_VALUE="1"/><TIME_SLOT TIME_SLOT_ID="e" TIME_VALUE="9"/>)"
         R"(</TIME_ORDER><TIER TIER_ID="crying@AB" ANNOTATOR="AB"><ANNOTATION><A ANNOTATION_ID="a")"
         R"( TIME_SLOT_REF1="s" TIME_SLOT_REF2="e"/><R ANNOTATION_ID="b" ANNOTATION_REF="a">)"
         R"(<ANNOTATION_VALUE>fidgety</ANNOTATION_VALUE></R></ANNOTATION></TIER></ANNOTATION_DOCUMENT>)";
  std::ofstream(seed("pickle_fuzzer", "columns"))
      << "(lp0\n(VS\np1\nV\\u5de6\np2\nS'\\xc3\\xa9'\np3\ntp4\na(g1\ng2\nVy\np5\ntp6\nag4\na.";
}

}  // namespace
}  // namespace kinfant

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  kinfant::write_seeds(argc > 1 ? argv[1] : ".");
}
