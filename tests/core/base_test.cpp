#include <cmath>

#include "memory/buffer.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"
#include "support.h"
#include "threads/parallel.h"

namespace mess::test {

TEST_CASE("buffers are aligned for any vector, and counted while they live") {
  const Index before = heap_bytes();
  for (const Index bytes : {1, 100, 5000, 100000, 5000000}) {
    const Buffer<char> buffer(bytes);
    CHECK(reinterpret_cast<std::uintptr_t>(buffer.data()) % 64 == 0);
    CHECK(heap_bytes() >= before + bytes);
  }
  CHECK(heap_bytes() == before);
}

TEST_CASE("an impossible size is refused before it is allocated") {
  CHECK(error_of([] { Matrix(Index{1} << 40, Index{1} << 40, Type::f32); }).starts_with("LIMIT"));
  CHECK(error_of([] { Matrix(Index{1} << 50, 0, Type::f32); }).starts_with("LIMIT"));
  CHECK(error_of([] { Matrix(-1, 1, Type::f32); }).starts_with("SHAPE"));
}

TEST_CASE("a parallel loop reports its lowest failure") {
  const auto loop = [] {
    parallel_for(1000, [](Index i) { require(i % 100 != 37, Fault::value, i); });
  };
  CHECK(error_of(loop) == "VALUE: 37");
}

TEST_CASE("a parallel sum covers its range once") {
  const Index count = GENERATE(0, 1, 7, 8, 9, 1001);
  const Index sum = parallel_sum(
      count, 8, [](Index first, Index size) { return size * first + size * (size - 1) / 2; });
  CHECK(sum == count * (count - 1) / 2);
}

TEST_CASE("a NaN is found wherever it is") {
  on_every_target([] {
    for (const Type type : {Type::f32, Type::f64}) {
      for (Index at = 0; at < 150; at += 7) {
        const Matrix x =
            tabulate(50, 3, [&](Index r, Index c) { return r * 3 + c == at ? NAN : 1; });
        CHECK(error_of([&] { require_finite(x.as(type), "x"); }) ==
              text("VALUE: found NaN in x at row ", at / 3, ", column ", at % 3));
      }
    }
  });
}

TEST_CASE("products equal the triple loop at any shape") {
  const Index rows = GENERATE(1, 7, 200);
  const Index depth = GENERATE(0, 3, 300);
  const Index cols = GENERATE(1, 19, 530);
  const Matrix a = noise(rows, depth, 1, Type::f32);
  const Matrix b = noise(depth, cols, 2, Type::f32);
  const Matrix exact = tabulate(rows, cols, [&](Index r, Index c) {
    double sum = 0;
    for (Index k = 0; k < depth; ++k) {
      sum += a.at(r, k) * b.at(k, c);
    }
    return sum;
  });
  on_every_target([&] {
    CHECK(distance(mx::product(a, b), exact) < 1e-4);
    CHECK(distance(mx::product(a.as(Type::f64), b), exact) < 1e-12);
    CHECK(distance(mx::product(mx::transpose(b), mx::transpose(a)), mx::transpose(exact)) < 1e-4);
  });
}

}  // namespace mess::test
