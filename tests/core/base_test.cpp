#include <bit>
#include <cmath>

#include "base/budget.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "base/pool.h"
#include "mx/product.h"
#include "mx/shape.h"
#include "support.h"

namespace mess::test {

#ifndef MESS_SANITIZE
TEST_CASE("the pool hands a freed buffer out again, and stays within its limit") {
  const void* first = Buffer<char>(100000).data();
  CHECK(Buffer<char>(100000).data() == first);
  {
    std::vector<Buffer<char>> many;
    for (Index i = 0; i < 20; ++i) {
      many.emplace_back((20 + i) << 20);
    }
  }
  CHECK(pooled_bytes() > 0);
  CHECK(pooled_bytes() <= pool_limit_bytes);
}

TEST_CASE("the pool keeps what is in use now, however large, and frees what earlier work left") {
  heap::trim(0);
  {
    std::vector<Buffer<char>> earlier;
    earlier.reserve(40);
    for (Index i = 0; i < 40; ++i) {
      earlier.emplace_back(waiting_limit() / 256);
    }
  }
  const auto large = static_cast<Index>(std::bit_floor<std::size_t>(waiting_limit())) / 4 * 3;
  {
    const Buffer<char> result(large / 4);
    const Buffer<char> audio(large);
  }
  const Index taken = heap::bytes();
  const Buffer<char> again(large);
  CHECK(heap::bytes() == taken);
}
#endif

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
