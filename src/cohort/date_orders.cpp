#include "cohort/date_orders.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cohort/label.h"
#include "core/error.h"

namespace kinfant::cohort {
namespace {

using Orders = std::vector<formats::DateOrder>;

/// What the cells of one column say about their order.
struct OrderEvidence {
  Orders fitting;  // The orders in which every readable cell can be read.
  std::vector<std::string_view> cells;

  [[nodiscard]] bool read_alike(const Orders& orders) const {
    return std::ranges::all_of(cells, [&orders](std::string_view cell) {
      return std::ranges::all_of(orders, [&](formats::DateOrder order) {
        return formats::parse_date(cell, order) == formats::parse_date(cell, orders.front());
      });
    });
  }
};

OrderEvidence weigh_orders(const formats::Sheet& sheet, const SheetColumns& columns,
                           std::string_view role) {
  OrderEvidence evidence{.fitting = {formats::kDateOrders.begin(), formats::kDateOrders.end()}};
  for (const formats::SheetRow& row : sheet.rows) {
    const std::string_view cell = columns.cell(row, role);
    const auto unreadable = [cell](formats::DateOrder order) {
      return !formats::parse_date(cell, order);
    };
    if (!row.overflows && !std::ranges::all_of(formats::kDateOrders, unreadable)) {
      std::erase_if(evidence.fitting, unreadable);
      evidence.cells.push_back(cell);
    }
  }
  return evidence;
}

/// Throws InputError unless the evidence leaves one reading.
formats::DateOrder choose_order(const OrderEvidence& own, const OrderEvidence& other) {
  if (own.fitting.empty()) {
    throw input_error(
        "some dates fit only day-first and others only month-first or year-first. Write them all "
        "as year-month-day, or give --date-order to fail the rows that do not fit.");
  }
  Orders shared;
  std::ranges::set_intersection(own.fitting, other.fitting, std::back_inserter(shared));
  const Orders& left = shared.empty() ? own.fitting : shared;
  if (!own.read_alike(left)) {
    std::vector<std::string_view> names;
    for (const formats::DateOrder order : left) {
      names.push_back(formats::kDateOrderNames.at(static_cast<std::size_t>(order)));
    }
    throw input_error("the dates are ambiguous: they fit {}. Say which with --date-order {}.",
                      fmt::join(names, " and "), fmt::join(names, " or --date-order "));
  }
  return left.front();
}

}  // namespace

SheetDateOrders infer_date_orders(const formats::Sheet& sheet, const SheetColumns& columns,
                                  std::optional<formats::DateOrder> order) {
  if (order) {
    return {order, order};
  }
  SheetDateOrders orders;
  const auto order_of = [&](std::string_view role, const OrderEvidence& own,
                            const OrderEvidence& other) -> std::optional<formats::DateOrder> {
    try {
      return choose_order(own, other);
    } catch (const InputError& error) {
      orders.problems.push_back(
          {Problem::Effect::kStopsRun, 0, columns.header_of(role), error.what()});
      return std::nullopt;
    }
  };
  const OrderEvidence births = weigh_orders(sheet, columns, "birth_date");
  const OrderEvidence recordings = weigh_orders(sheet, columns, "recording_date");
  orders.birth = order_of("birth_date", births, recordings);
  orders.recording = order_of("recording_date", recordings, births);
  return orders;
}

formats::Sheet with_iso_dates(formats::Sheet sheet, const SheetColumns& columns,
                              std::optional<formats::DateOrder> order) {
  const SheetDateOrders orders = infer_date_orders(sheet, columns, order);
  for (const auto& [column, own_order] :
       {std::pair(columns.find("birth_date"), orders.birth),
        std::pair(columns.find("recording_date"), orders.recording)}) {
    if (!column || !own_order) {
      continue;
    }
    for (formats::SheetRow& row : sheet.rows) {
      std::string& cell = row.cells[*column];
      if (const std::optional<formats::Date> date = formats::parse_date(cell, *own_order);
          date && !label_number(cell)) {
        cell = formats::format_date(*date);
      }
    }
  }
  return sheet;
}

}  // namespace kinfant::cohort
