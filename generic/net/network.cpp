#include "net/network.h"

#include <onnxruntime_cxx_api.h>

#include <array>
#include <iostream>
#include <mutex>

#include "base/cancel.h"
#include "memory/buffer.h"
#include "mx/arrays/reduce.h"
#include "mx/arrays/shape.h"
#include "mx/arrays/slice.h"
#include "net/outputs.h"
#include "net/pooling.h"
#include "threads/parallel.h"

namespace mess::net {
namespace {

/// Never destroyed, as cancelled work may still be running at exit.
const Ort::Env& environment() {
  static const Ort::Env& shared = *new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "mess");
  return shared;
}

/// Debian 13's build registers every operator twice with its first session, and says so for each.
class QuietTurn {
 public:
  QuietTurn() = default;
  QuietTurn(const QuietTurn&) = delete;
  QuietTurn& operator=(const QuietTurn&) = delete;
  ~QuietTurn() { std::cerr.rdbuf(errors_); }

 private:
  static inline std::mutex turns;
  std::lock_guard<std::mutex> lock_{turns};
  std::streambuf* errors_ = std::cerr.rdbuf(nullptr);
};

/// A tensor that lies in another file has the key "location", after its length. That is the byte 8,
/// or in a padded spelling ends with the byte 0.
bool names_other_files(std::string_view bytes) {
  using namespace std::string_view_literals;
  return bytes.find("\blocation"sv) != bytes.npos || bytes.find("\0location"sv) != bytes.npos;
}

Ort::Session open_session(const std::string& bytes, const std::string& name) {
  require(!names_other_files(bytes), Fault::format, name,
          " keeps its weights in other files: export it as one file");
  require_memory(4 * static_cast<double>(bytes.size()));
  try {
    const QuietTurn quiet;
    const Ort::Env& shared = environment();
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1).SetLogSeverityLevel(ORT_LOGGING_LEVEL_FATAL);
    // Utterances differ in length, so no plan or block of memory would serve again.
    options.DisableMemPattern().AddConfigEntry("session.load_model_format", "ONNX");
    return {shared, bytes.data(), bytes.size(), options};
  } catch (const Ort::Exception& error) {
    fail(Fault::format, name,
         " is damaged, or is no ONNX network that can run here: ", error.what());
  }
}

/// The sizes of a tensor of floats, which are negative where they are free; or none for other
/// types.
std::vector<std::int64_t> float_shape(const Ort::TypeInfo& type) {
  const bool is_float =
      type.GetONNXType() == ONNX_TYPE_TENSOR &&
      type.GetTensorTypeAndShapeInfo().GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  return is_float ? type.GetTensorTypeAndShapeInfo().GetShape() : std::vector<std::int64_t>();
}

}  // namespace

struct Network::Session {
  Session(std::string content, const std::string& name)
      : bytes(with_pooling_repaired(std::move(content))),
        identity(std::hash<std::string>()(bytes)),
        session(open_session(bytes, name)) {
    const std::vector<std::int64_t> shape = session.GetInputCount() == 1
                                                ? float_shape(session.GetInputTypeInfo(0))
                                                : std::vector<std::int64_t>();
    require(
        shape.size() == 3 && shape[0] <= 1 && shape[1] < 0, Fault::shape, name,
        " must have one input, of floats as batch x frames x features, with any number of frames");
    require(session.GetOutputCount() == 1 && !float_shape(session.GetOutputTypeInfo(0)).empty(),
            Fault::shape, name, " must have one output, of floats");
    dims = std::max<Index>(shape[2], 0);
    outputs = std::max<Index>(float_shape(session.GetOutputTypeInfo(0)).back(), 0);
    const Ort::AllocatorWithDefaultOptions allocator;
    input = session.GetInputNameAllocated(0, allocator).get();
    output = session.GetOutputNameAllocated(0, allocator).get();
    const Ort::ModelMetadata own = session.GetModelMetadata();
    for (const auto& key : own.GetCustomMetadataMapKeysAllocated(allocator)) {
      metadata[key.get()] = own.LookupCustomMetadataMapAllocated(key.get(), allocator).get();
    }
  }

  /// x is of floats.
  Matrix run(const Matrix& x) const {
    const std::array<std::int64_t, 3> shape{1, x.rows(), x.cols()};
    const char* const from = input.c_str();
    const char* const to = output.c_str();
    try {
      const Ort::Value frames = Ort::Value::CreateTensor<float>(
          Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault),
          const_cast<float*>(x.row<float>()), x.size(), shape.data(), shape.size());
      const std::vector<Ort::Value> results =
          session.Run(Ort::RunOptions(), &from, &frames, 1, &to, 1);
      const auto about = results[0].GetTensorTypeAndShapeInfo();
      const auto count = static_cast<Index>(about.GetElementCount());
      require(count > 0 && count == about.GetShape().back(), Fault::shape,
              "the network must give one vector for an utterance, not one for each frame");
      Matrix row(1, count, Type::f32);
      std::copy_n(results[0].GetTensorData<float>(), count, row.writable_row<float>());
      require_finite(row, text("the network's output for ", x.rows(), " frames"));
      return row;
    } catch (const Ort::Exception& error) {
      fail(Fault::shape, "the network cannot run on ", x.shape(), ": ", error.what());
    }
  }

  std::string bytes;
  std::size_t identity;
  mutable Ort::Session session;  ///< any number of threads may run it
  std::string input;
  std::string output;
  Index dims = 0;  ///< 0 where the file does not say
  Index outputs = 0;
  std::map<std::string, std::string> metadata;
};

Network::Network(const io::Path& file)
    : session_(std::make_shared<Session>(io::read_file(file), quote(file.native()))) {}

Network::Network(const Record& record) {
  const Record::Words& words = record.words("onnx");
  require(words.size() == 1, Fault::format, "a network is one file");
  session_ = std::make_shared<Session>(words[0], "its network");
}

Matrix Network::run(const Matrix& x, const RunOptions& options) const {
  require_within(static_cast<double>(options.span), 1, 1e9, "-span");
  require_within(static_cast<double>(options.least), 0, static_cast<double>(options.span),
                 "-least");
  require(x.size() > 0, Fault::empty, "the network needs at least one frame");
  require(session_->dims == 0 || x.cols() == session_->dims, Fault::shape, "the network takes ",
          session_->dims, " columns, not ", x.cols());
  require_finite(x, "the frames", largest_squarable);
  const Matrix frames =
      x.rows() < options.least ? mx::tile(x, divide_up(options.least, x.rows()), 1) : x;
  const Index count = divide_up(frames.rows(), options.span);
  Matrices parts(count);
  parallel_for(count, [&](Index i) {
    const Index first = i * frames.rows() / count;
    const Matrix part =
        mx::rows(frames, first, (i + 1) * frames.rows() / count - first).as(Type::f32);
    parts[i] = remembered_output(session_->identity, part, [&] {
      return abandonable(part.rows() > 500,
                         [session = session_, part] { return session->run(part); });
    });
  });
  return mx::mean(mx::join_rows(parts), {});
}

Record Network::record() const { return Record().set("onnx", Record::Words{session_->bytes}); }

Index Network::bytes() const { return 2 * std::ssize(session_->bytes); }

Facts Network::facts() const {
  return {{"input", session_->input},
          {"dims", session_->dims},
          {"output", session_->output},
          {"size", session_->outputs}};
}

const std::map<std::string, std::string>& Network::metadata() const { return session_->metadata; }

}  // namespace mess::net
