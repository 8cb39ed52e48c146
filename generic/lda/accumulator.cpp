#include "lda/accumulator.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"

namespace mess::lda {

Accumulator::Accumulator(const Frames& data, const Labels& labels) {
  if (!labels.given()) {
    all_ = Scatter(data);
    return;
  }
  const std::vector<Stretches> stretches = stretches_of(data, labels);
  Matrices labelled = data.utterances();
  bool gaps = false;
  for (std::size_t u = 0; u < labelled.size(); ++u) {
    const Matrix& x = data.utterances()[u];
    std::vector<Index> rows;
    for (const Stretch& stretch : stretches[u]) {
      Class& members = classes_[stretch.name];
      members.sum.resize(data.dims());
      for (Index t = stretch.first; t < stretch.end; ++t) {
        rows.push_back(t);
        ++members.count;
        with_type(x.type(), [&]<class T>() {
          std::transform(members.sum.begin(), members.sum.end(), x.row<T>(t), members.sum.begin(),
                         std::plus());
        });
      }
    }
    if (std::ssize(rows) < x.rows()) {
      labelled[u] = mx::pick_rows(x, rows, x.rate());
      gaps = true;
    }
  }
  all_ = gaps ? Scatter(Frames(std::move(labelled))) : Scatter(data);
}

Accumulator::Accumulator(const Record& record) : all_(record) {
  const Record::Words& names = record.words("classes");
  const Matrix& counts = record.numbers("class.counts", std::ssize(names), 1);
  const Matrix& sums = record.numbers("class.sums", std::ssize(names), all_.dims());
  for (Index c = 0; c < counts.rows(); ++c) {
    require(counts.at(c, 0) > 0, Fault::format, "a class has no frames");
    classes_[names[c]] = {counts.at(c, 0), mx::rows(sums, c, 1).values()};
  }
}

Record Accumulator::record() const {
  Record::Words names;
  std::vector<double> sums;
  for (const auto& [name, members] : classes_) {
    names.push_back(name);
    sums.insert(sums.end(), members.sum.begin(), members.sum.end());
  }
  return all_.record()
      .set("classes", names)
      .set("class.counts", Matrix::column(class_counts()))
      .set("class.sums", Matrix::column(sums).reshaped(classes(), all_.dims()));
}

Accumulator& Accumulator::operator+=(const Accumulator& other) {
  require(
      all_.count() == 0 || other.all_.count() == 0 || classes_.empty() == other.classes_.empty(),
      Fault::value, "cannot mix frames that have classes with frames that have none");
  all_ += other.all_;
  for (const auto& [name, theirs] : other.classes_) {
    Class& ours = classes_[name];
    ours.sum.resize(all_.dims());
    ours.count += theirs.count;
    std::transform(ours.sum.begin(), ours.sum.end(), theirs.sum.begin(), ours.sum.begin(),
                   std::plus());
  }
  return *this;
}

std::vector<double> Accumulator::class_counts() const {
  std::vector<double> counts;
  counts.reserve(classes_.size());
  for (const auto& [name, members] : classes_) {
    counts.push_back(members.count);
  }
  return counts;
}

Matrix Accumulator::class_means() const {
  Matrix means(classes(), all_.dims(), Type::f64);
  auto* out = means.writable_row<double>();
  for (const auto& [name, members] : classes_) {
    for (const double sum : members.sum) {
      *out++ = sum / members.count;
    }
  }
  return means;
}

Matrix Accumulator::mean() const {
  require(all_.count() > 0, Fault::empty, "the data is empty: it has no frames");
  return Matrix::column(all_.mean()).reshaped(1, all_.dims());
}

Matrix Accumulator::total() const {
  require(all_.count() > 0, Fault::empty, "the data is empty: it has no frames");
  return all_.covariance();
}

Matrix Accumulator::between() const {
  const Matrix centre = mean();
  require(!classes_.empty(), Fault::value, "the frames have no classes: give -labels or -classes");
  Matrix away(classes(), all_.dims(), Type::f64);
  auto* out = away.writable_row<double>();
  for (const auto& [name, members] : classes_) {
    for (Index d = 0; d < all_.dims(); ++d) {
      *out++ = std::sqrt(members.count / all_.count()) *
               (members.sum[d] / members.count - centre.at(0, d));
    }
  }
  return mx::transposed_product(away, away);
}

Matrix Accumulator::within() const {
  const Matrix all = total();
  const Matrix explained = between();
  return tabulate(all.rows(), all.cols(),
                  [&](Index i, Index j) { return all.at(i, j) - explained.at(i, j); });
}

Facts Accumulator::facts() const {
  return {
      {"frames", static_cast<Index>(all_.count())}, {"dims", all_.dims()}, {"classes", classes()}};
}

}  // namespace mess::lda
