#include "binding/package.h"
#include "net/network.h"
#include "net/outputs.h"

namespace mess::tcl {
namespace {

using net::Network;

void add_net_commands(Table& table) {
  table.saves<Network>();
  table.batch("-files", "load file", "A network from an ONNX file.",
              [](const io::Path& file) { return Network(file); });
  table.traits().loads = true;
  table.map(
      "run network x", "The network's output for the frames of an utterance, as one row.",
      [](const Network& network, const Matrix& x, const net::RunOptions& options) {
        return network.run(x, options);
      },
      {{"-span", &net::RunOptions::span, "average over equal parts of at most this many rows"},
       {"-least", &net::RunOptions::least, "repeat the rows until there are this many"}});
  table.add("metadata network", "A dict of what the network's file says of itself.",
            [](const Network& network) { return network.metadata(); });
  table.add("passes", "A dict of the passes that were computed, and that were remembered.",
            [](Call& /*call*/) { return net::output_counts(); });
}

const Package net_package("Net", "neural networks", add_net_commands);

}  // namespace
}  // namespace mess::tcl
