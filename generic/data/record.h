// An object's state as named fields, which is how it is saved. A class that can be saved has a
// member `record()`, and a constructor that takes a record and trusts nothing in it.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "data/matrix.h"

namespace mess {

class Record {
 public:
  using Words = std::vector<std::string>;
  using Field = std::variant<Matrix, Words>;
  using Fields = std::map<std::string, Field>;

  Record() = default;
  explicit Record(Fields fields) : fields_(std::move(fields)) {}

  Record& set(const std::string& name, Field field);
  Record& set(const std::string& name, double number);
  /// Adds another record's fields, under names that start with the prefix.
  Record& nest(const std::string& prefix, const Record& inner);

  const Fields& fields() const { return fields_; }
  Record nested(const std::string& prefix) const;

  /// Each fails with Fault::format if the field is missing or is something else.
  const Matrix& matrix(const std::string& name) const;
  const Words& words(const std::string& name) const;
  /// Finite doubles in that shape, where a negative size allows any.
  const Matrix& numbers(const std::string& name, Index rows = -1, Index cols = -1) const;
  double number(const std::string& name) const { return numbers(name, 1, 1).at(0, 0); }
  Index count(const std::string& name) const;

 private:
  template <class T>
  const T& get(const std::string& name) const;

  Fields fields_;
};

}  // namespace mess
