#include "binding/convert.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "binding/unfinished_lists.h"

namespace mess::tcl {
namespace {

[[noreturn]] void reject(const char* expected, Tcl_Obj* value) {
  fail(Fault::args, "expected ", expected, " but got ", describe(value));
}

/// Asking a handle for its number would pin it.
bool is_scalar(Tcl_Obj* value) {
  return !is_handle(value) && (!(is_list(value) || is_dict(value)) || word_of(value));
}

}  // namespace

void read(Call& /*call*/, Tcl_Obj* from, bool& to) {
  int value = 0;
  if (!is_scalar(from) || Tcl_GetBooleanFromObj(nullptr, from, &value) != TCL_OK) {
    reject("a boolean", from);
  }
  to = value != 0;
}

void read(Call& /*call*/, Tcl_Obj* from, Index& to) {
  // Through a double, which unlike Tcl's integer calls does not wrap large values round.
  constexpr double largest_exact = 9007199254740992.0;
  double value = 0;
  if (!is_scalar(from) || Tcl_GetDoubleFromObj(nullptr, from, &value) != TCL_OK ||
      !(std::abs(value) < largest_exact) || value != std::trunc(value)) {
    reject("an integer", from);
  }
  to = static_cast<Index>(value);
}

void read(Call& /*call*/, Tcl_Obj* from, double& to) {
  if (!is_scalar(from) || Tcl_GetDoubleFromObj(nullptr, from, &to) != TCL_OK) {
    reject("a number", from);
  }
}

void read(Call& /*call*/, Tcl_Obj* from, std::string& to) {
  if (is_handle(from)) {
    reject("text", from);
  }
  to = text_of(from);
}

void read(Call& call, Tcl_Obj* from, std::filesystem::path& to) {
  require(Tcl_IsSafe(call.interp()) == 0, Fault::io, "a safe interpreter cannot name a file");
  std::string name;
  read(call, from, name);
  require(name.find('\0') == std::string::npos, Fault::io,
          "a file name cannot hold a null character");
  const char* home = name.starts_with("~/") ? std::getenv("HOME") : nullptr;
  to = home != nullptr ? home + name.substr(1) : name;
}

void read(Call& call, Tcl_Obj* from, Numbers& to) {
  // A row that is already a number is a row of one, and need not become a list.
  const auto row_of = [](Tcl_Obj*& row) {
    static const Tcl_ObjType* const real = type_of_fresh(Tcl_NewDoubleObj(0));
    static const Tcl_ObjType* const whole = type_of_fresh(Tcl_NewWideIntObj(0));
    return row->typePtr == real || row->typePtr == whole ? std::span<Tcl_Obj*>(&row, 1)
                                                         : elements_of(row);
  };
  const std::span<Tcl_Obj*> rows = elements_of(from);
  const Index cols = rows.empty() ? 0 : std::ssize(row_of(rows[0]));
  to.matrix = Matrix(std::ssize(rows), cols, Type::f64);
  for (Index r = 0; r < std::ssize(rows); ++r) {
    const std::span<Tcl_Obj*> row = row_of(rows[r]);
    require(std::ssize(row) == cols, Fault::shape, "the rows differ in length: row ", r, " has ",
            row.size(), " numbers, and row 0 has ", cols);
    for (Index c = 0; c < cols; ++c) {
      check_cancelled(r * cols + c);
      read(call, row[c], to.matrix.writable_row<double>(r)[c]);
    }
  }
}

std::size_t read_choice(Tcl_Obj* from, const std::vector<std::string>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), word_of(from).value_or(""));
  if (found == choices.end()) {
    std::string expected = choices.front();
    for (std::size_t i = 1; i < choices.size(); ++i) {
      expected += (i + 1 < choices.size() ? ", " : " or ") + choices[i];
    }
    reject(expected.c_str(), from);
  }
  return found - choices.begin();
}

Tcl_Obj* write(bool value) { return Tcl_NewIntObj(value ? 1 : 0); }
Tcl_Obj* write(Index value) { return Tcl_NewWideIntObj(value); }
Tcl_Obj* write(double value) { return Tcl_NewDoubleObj(value); }
Tcl_Obj* write(const std::string& value) { return new_text(value); }

Tcl_Obj* write(const Numbers& value) {
  const Matrix& x = value.matrix;
  constexpr double most = 5e7;  // their string would near Tcl's limit of 2 GB, which is fatal
  require(static_cast<double>(x.size() + 2 * x.rows()) <= most, Fault::limit, "a matrix of ",
          x.rows(), " x ", x.cols(), " is too large for a Tcl list");
  require_tcl_memory(Index{sizeof(Tcl_Obj) + sizeof(Tcl_Obj*)} * (x.size() + 2 * x.rows()));
  return list_of(x.rows(), [&](Index r) {
    return list_of(x.cols(), [&](Index c) { return write(x.at(r, c)); });
  });
}

Tcl_Obj* write(const Facts& value) {
  Tcl_Obj* dict = Tcl_NewDictObj();
  for (const auto& [name, fact] : value) {
    Tcl_DictObjPut(nullptr, dict, new_text(name),
                   std::visit([](const auto& v) { return write(v); }, fact));
  }
  return dict;
}

Tcl_Obj* new_list(Index count) {
  require(count <= 100'000'000, Fault::limit, count, " elements are too many for a Tcl list");
  require_tcl_memory(count * Index{sizeof(Tcl_Obj*)});
  return Tcl_NewListObj(static_cast<int>(count), nullptr);
}

Tcl_Obj* list_of(Index count, const std::function<Tcl_Obj*(Index)>& element) {
  constexpr Index between_checks = 16384;
  thread_local Index made = 0;  // in all lists, since a long one may be of many short ones
  Tcl_Obj* list = new_list(count);
  try {
    for (Index i = 0; i < count; ++i) {
      if (++made % between_checks == 0) {
        check_cancelled();
        require_tcl_memory(between_checks * 256);
      }
      Tcl_ListObjAppendElement(nullptr, list, element(i));
    }
  } catch (const Cancelled&) {
    free_later(list);
    throw;
  } catch (...) {
    const Ref freed(list);
    throw;
  }
  return list;
}

}  // namespace mess::tcl
