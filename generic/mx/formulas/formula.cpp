#include "mx/formulas/formula.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numbers>

#include "mx/arrays/order.h"
#include "mx/arrays/reduce.h"

namespace mess::mx {
namespace {

using Kind = Node::Kind;

// These bound the depth of the recursion over a formula.
constexpr Index most_nodes = 4000;
constexpr Index most_nesting = 200;

template <auto Reduction>
Value down_columns(const Matrix& x) {
  return Reduction(x, {});
}

constexpr std::pair<std::string_view, Value (*)(const Matrix&)> functions[] = {
    {"sum", down_columns<sum>},
    {"mean", down_columns<mean>},
    {"var", down_columns<variance>},
    {"std", down_columns<deviation>},
    {"min", down_columns<minimum>},
    {"max", down_columns<maximum>},
    {"argmin", down_columns<argmin>},
    {"argmax", down_columns<argmax>},
    {"median", down_columns<median>},
    {"cumsum", down_columns<cumulative_sum>},
    {"float", [](const Matrix& x) -> Value { return x.as(Type::f32); }},
    {"double", [](const Matrix& x) -> Value { return x.as(Type::f64); }},
    {"rows", [](const Matrix& x) -> Value { return static_cast<double>(x.rows()); }},
    {"cols", [](const Matrix& x) -> Value { return static_cast<double>(x.cols()); }},
    {"rate", [](const Matrix& x) -> Value { return required_rate(x, "the operand of rate()"); }}};

/// Binary operators and how tightly they bind. None comes after one that it starts with.
constexpr std::pair<std::string_view, int> operators[] = {
    {"**", 7}, {"*", 6}, {"/", 6}, {"%", 6},  {"+", 5},  {"-", 5},  {"<=", 4},
    {">=", 4}, {"<", 4}, {">", 4}, {"==", 3}, {"!=", 3}, {"&&", 2}, {"||", 1}};

bool is_name_character(char c) {
  const auto code = static_cast<unsigned char>(c);
  return std::isalnum(code) != 0 || c == '_';
}

/// Each rule reads its part of the text, and returns the position of its node.
class Parser {
 public:
  Parser(std::string_view text, Formula& formula) : rest_(text), formula_(formula) {
    conditional();
    expect(rest_.empty(), "an operator");
  }

 private:
  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool take(std::string_view token) {
    skip_space();
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  void expect(bool found, std::string_view what) const {
    if (!found) {
      fail(Fault::args, "bad formula: expected ", what, " at ",
           rest_.empty() ? "its end" : quote(rest_));
    }
  }
  void expect(std::string_view token) { expect(take(token), quote(token)); }

  std::string_view name() {
    const std::string_view word(rest_.begin(),
                                std::find_if_not(rest_.begin(), rest_.end(), is_name_character));
    rest_.remove_prefix(word.size());
    return word;
  }

  /// Passes over a bracketed part, if one starts here.
  bool skip_nested(char open, char close) {
    if (!rest_.starts_with(open)) {
      return false;
    }
    Index depth = 0;
    do {
      expect(!rest_.empty(), quote({&close, 1}));
      depth += rest_[0] == open ? 1 : rest_[0] == close ? -1 : 0;
      rest_.remove_prefix(1);
    } while (depth > 0);
    return true;
  }

  Index add(const Node& node) {
    require(std::ssize(formula_.nodes) < most_nodes, Fault::limit, "the formula is too long");
    formula_.nodes.push_back(node);
    return std::ssize(formula_.nodes) - 1;
  }

  Index operation(std::string_view word, std::vector<Index> operands) {
    if (word == "**" || word == "pow") {
      const Node& power = formula_.nodes[operands.back()];
      word = "pow";
      if (operands.size() == 2 && power.kind == Kind::number && power.number == 2) {
        return operation("square", {operands[0]});
      }
    }
    Node node{.kind = Kind::operation,
              .operation = kernels::find_operation(word, std::ssize(operands))};
    require(node.operation != nullptr, Fault::args, "bad formula: there is no function ",
            quote(word), " of ", operands.size(), operands.size() == 1 ? " operand" : " operands");
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      node.operands[i] = operands[std::min(i, operands.size() - 1)];
      node.recurs = node.recurs || formula_.nodes[node.operands[i]].recurs;
    }
    return add(node);
  }

  Index on_whole(const Node& node) {
    require(!formula_.nodes[node.operands[0]].recurs, Fault::args,
            "bad formula: y can only be used element by element");
    return add(node);
  }

  template <class Rule>
  Index nested(const Rule& rule) {
    require(++nesting_ <= most_nesting, Fault::limit, "the formula is nested too deeply");
    const Index node = rule();
    --nesting_;
    return node;
  }

  Index conditional() {
    const Index test = binary(1);
    if (!take("?")) {
      return test;
    }
    const Index yes = nested([&] { return conditional(); });
    expect(":");
    return operation("?", {test, yes, nested([&] { return conditional(); })});
  }

  Index binary(int loosest) {
    for (Index left = nested([&] { return unary(); });;) {
      skip_space();
      const auto* next = std::find_if(std::begin(operators), std::end(operators),
                                      [&](const auto& o) { return rest_.starts_with(o.first); });
      if (next == std::end(operators) || next->second < loosest) {
        return left;
      }
      take(next->first);
      const int tighter = next->second + (next->first == "**" ? 0 : 1);  // ** groups to the right
      left = operation(next->first, {left, nested([&] { return binary(tighter); })});
    }
  }

  Index unary() {
    for (const std::string_view sign : {"-", "+", "!"}) {
      if (take(sign)) {
        return operation(sign, {nested([&] { return unary(); })});
      }
    }
    const Index operand = primary();
    return take("[") ? on_whole({.kind = Kind::lag, .index = lag(), .operands = {operand}})
                     : operand;
  }

  /// What follows the bracket of [t], [t-k] or [t+k].
  Index lag() {
    expect("t");
    const Index sign = take("-") ? 1 : take("+") ? -1 : 0;
    unsigned rows = 0;
    if (sign != 0) {
      skip_space();
      expect(read(rows), "a whole number");
    }
    expect("]");
    return sign * rows;
  }

  template <class Number>
  bool read(Number& number) {
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    rest_.remove_prefix(error == std::errc() ? end - rest_.data() : 0);
    return error == std::errc();
  }

  Index primary() {
    if (take("(")) {
      const Index inner = conditional();
      expect(")");
      return inner;
    }
    if (rest_.starts_with('$') || rest_.starts_with('[')) {
      return input();
    }
    if (double number = 0; read(number)) {  // also Inf and NaN
      return add({.number = number});
    }
    const std::string_view start = rest_;
    const std::string_view word = name();
    if (word == "pi") {
      return add({.number = std::numbers::pi});
    }
    if (word == "y" && take("[")) {
      const Index rows = lag();
      require(rows > 0, Fault::args, "bad formula: y is only known at earlier rows, as in y[t-1]");
      return add({.kind = Kind::output, .index = rows, .recurs = true});
    }
    if (!word.empty() && take("(")) {
      return call(word);
    }
    require(!rest_.starts_with('#'), Fault::args,
            "bad formula: put it in braces, so that it names variables and not handles");
    rest_ = start;
    expect(false, "a number, $variable or function");
    return 0;
  }

  Index input() {
    const char* start = rest_.data();
    if (!skip_nested('[', ']') && take("$") && !skip_nested('{', '}')) {
      while (!name().empty() || rest_.starts_with("::")) {
        rest_.remove_prefix(rest_.starts_with("::") ? 2 : 0);
      }
      expect(rest_.data() > start + 1, "the name of a variable");
      skip_nested('(', ')');
    }
    const std::string written(start, rest_.data());
    std::vector<std::string>& inputs = formula_.inputs;
    // A variable is read once, but a script runs wherever it stands.
    const Index index = written[0] == '$'
                            ? std::find(inputs.begin(), inputs.end(), written) - inputs.begin()
                            : std::ssize(inputs);
    if (index == std::ssize(inputs)) {
      inputs.push_back(written);
    }
    return add({.kind = Kind::input, .index = index});
  }

  Index call(std::string_view word) {
    std::vector<Index> operands{conditional()};
    while (take(",")) {
      if (operands.size() == 2 && (word == "min" || word == "max")) {
        operands = {operation(word, operands)};
      }
      operands.push_back(conditional());
    }
    expect(")");
    for (const auto& [known, function] : functions) {
      if (word == known && operands.size() == 1) {
        return on_whole({.kind = Kind::function, .function = function, .operands = {operands[0]}});
      }
    }
    return operation(word, operands);
  }

  std::string_view rest_;
  Formula& formula_;
  Index nesting_ = 0;
};

}  // namespace

Formula::Formula(std::string_view text) { const Parser parser(text, *this); }

}  // namespace mess::mx
