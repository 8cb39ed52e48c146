#include "data/record.h"

namespace mess {

Record& Record::set(const std::string& name, Field field) {
  fields_.insert_or_assign(name, std::move(field));
  return *this;
}

Record& Record::set(const std::string& name, double number) {
  return set(name, Matrix::filled(1, 1, number));
}

Record& Record::nest(const std::string& prefix, const Record& inner) {
  for (const auto& [name, field] : inner.fields_) {
    set(prefix + name, field);
  }
  return *this;
}

Record Record::nested(const std::string& prefix) const {
  Record inner;
  for (const auto& [name, field] : fields_) {
    if (name.starts_with(prefix)) {
      inner.set(name.substr(prefix.size()), field);
    }
  }
  return inner;
}

template <class T>
const T& Record::get(const std::string& name) const {
  const auto found = fields_.find(name);
  const T* field = found == fields_.end() ? nullptr : std::get_if<T>(&found->second);
  require(field != nullptr, Fault::format, "the field ", quote(name), " is missing");
  return *field;
}

const Matrix& Record::matrix(const std::string& name) const { return get<Matrix>(name); }

const Record::Words& Record::words(const std::string& name) const { return get<Words>(name); }

const Matrix& Record::numbers(const std::string& name, Index rows, Index cols) const {
  const Matrix& x = matrix(name);
  require(x.type() == Type::f64 && (rows < 0 || x.rows() == rows) && (cols < 0 || x.cols() == cols),
          Fault::format, "the field ", quote(name), " has the wrong shape or type");
  require_finite(x, "the field " + quote(name));
  return x;
}

Index Record::count(const std::string& name) const {
  require_within(number(name), 0, 1e15, "the field " + quote(name));
  return static_cast<Index>(number(name));
}

}  // namespace mess
