// A neural network in ONNX's format, which turns an utterance's frames into one row. ONNX Runtime
// runs it.
#pragma once

#include <memory>

#include "data/record.h"
#include "io/files/file.h"

namespace mess::net {

struct RunOptions {
  Index span = 6000;  ///< longer input is cut into equal parts, whose outputs are averaged
  Index least = 0;    ///< shorter input is repeated up to this many rows
};

class Network {
 public:
  static constexpr Kind kind{"net", "network"};

  explicit Network(const io::Path& file);
  explicit Network(const Record& record);

  /// A float row. Each part has one thread, so the bits depend on x alone.
  Matrix run(const Matrix& x, const RunOptions& options) const;

  Record record() const;
  Index bytes() const;
  Facts facts() const;
  /// The file's own keys and values.
  const std::map<std::string, std::string>& metadata() const;

 private:
  struct Session;

  std::shared_ptr<const Session> session_;
};

}  // namespace mess::net
