// Kaldi stores weights w, precisions 1/v and the products m/v, and a constant for each component:
// log w - (D log 2 pi + sum of (log v + m^2 / v)) / 2.
#include "gmm/kaldi_model.h"

#include <cmath>
#include <numbers>

#include "io/matrices/kaldi.h"

namespace mess::gmm {
namespace {

Model take_kaldi_model(io::Cursor& cursor) {
  const bool binary = cursor.accept(io::kaldi_binary_mark);
  std::string token = io::take_kaldi_token(cursor);
  require(token == "<DiagGMM>" || token == "<DiagGMMBegin>", Fault::format,
          "expected Kaldi's <DiagGMM> but got ", quote(token),
          token == "<FullGMM>" ? ": make it diagonal with fgmm-global-to-gmm" : "");
  token = io::take_kaldi_token(cursor);
  const auto field = [&](std::string_view name) {
    require(token == name, Fault::format, "expected ", name, " but got ", quote(token));
    Matrix x = io::scan_kaldi(cursor, binary).load();
    token = io::take_kaldi_token(cursor);
    return x;
  };
  if (token == "<GCONSTS>") {
    field("<GCONSTS>");
  }
  const Matrix weights = field("<WEIGHTS>");
  const Matrix products = field("<MEANS_INVVARS>");
  const Matrix precisions = field("<INV_VARS>");
  require(token == "</DiagGMM>" || token == "<DiagGMMEnd>", Fault::format,
          "expected </DiagGMM> but got ", quote(token));
  const Index size = products.rows();
  const Index dims = products.cols();
  require(precisions.rows() == size && precisions.cols() == dims, Fault::format, "its means are ",
          products.shape(), ", and its variances ", precisions.shape());
  require(products.size() > 0, Fault::empty, "it has no components");
  return {weights,
          tabulate(size, dims,
                   [&](Index k, Index d) { return products.at(k, d) / precisions.at(k, d); }),
          tabulate(size, dims, [&](Index k, Index d) { return 1 / precisions.at(k, d); })};
}

}  // namespace

Model read_kaldi_model(const io::Path& path) {
  return io::naming_file(path, [&] {
    io::Cursor cursor(path);
    return take_kaldi_model(cursor);
  });
}

void write_kaldi_model(const Model& model, const io::Path& path, const KaldiModelOptions& options) {
  require(model.covariance() == Covariance::diagonal, Fault::value,
          "the model has full covariances, and Kaldi's <DiagGMM> holds only variances");
  const Matrix& means = model.means();
  const Matrix variances = model.variances();
  const Matrix precisions = tabulate(model.size(), model.dims(),
                                     [&](Index k, Index d) { return 1 / variances.at(k, d); });
  const Matrix products = tabulate(model.size(), model.dims(), [&](Index k, Index d) {
    return means.at(k, d) / variances.at(k, d);
  });
  const Matrix constants = tabulate(model.size(), 1, [&](Index k, Index /*c*/) {
    double sum = 0;
    for (Index d = 0; d < model.dims(); ++d) {
      sum +=
          std::log(2 * std::numbers::pi * variances.at(k, d)) + means.at(k, d) * products.at(k, d);
    }
    return std::max(std::log(model.weights().at(k, 0)) - sum / 2, -1e37);
  });

  io::KaldiOptions form{options.text ? io::KaldiEncoding::text : io::KaldiEncoding::binary};
  std::string content = text(form.mark(), "<DiagGMM> ");
  const auto add = [&](const char* name, const Matrix& x, bool is_vector) {
    require_finite(x, text("Kaldi's single-precision ", name), 3e38);
    form.vector = is_vector;
    io::append_kaldi(content.append(name).append(" "), x.as(Type::f32), form);
  };
  add("<GCONSTS>", constants, true);
  add("<WEIGHTS>", model.weights(), true);
  add("<MEANS_INVVARS>", products, false);
  add("<INV_VARS>", precisions, false);
  io::write_file(path, {content, options.text ? "</DiagGMM> \n" : "</DiagGMM> "});
}

}  // namespace mess::gmm
