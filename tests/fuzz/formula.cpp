// The formulas of "mx expr" and "mx recurse", on small matrices of every shape that broadcasts.

#include "fuzz.h"
#include "mx/formulas/recurse.h"
#include "mx/sampling/random.h"

namespace mess::fuzz {
namespace {

mx::Expression expression_of(std::string_view text) {
  static const mx::Value values[] = {mx::random(37, 3, {{Type::f32, 100}}),
                                     mx::random(1, 3, {}),
                                     mx::random(37, 1, {}),
                                     2.5,
                                     mx::random(37, 3, {}),
                                     mx::random(1, 1, {}),
                                     mx::random(0, 3, {})};
  const auto formula = std::make_shared<const mx::Formula>(text);
  std::vector<mx::Value> inputs;
  for (const std::string& name : formula->inputs) {
    inputs.push_back(values[static_cast<unsigned char>(name.back()) % std::size(values)]);
  }
  return {formula, inputs};
}

const Target formula_target("formula", [](std::string_view bytes) {
  const mx::Expression expression = expression_of(bytes);
  attempt([&] { mx::evaluate(expression); });
  mx::recurse(expression, expression_of("0"));
});

}  // namespace
}  // namespace mess::fuzz
