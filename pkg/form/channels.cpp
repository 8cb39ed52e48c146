// Form's channel simulator.
#include "form/channels/channel.h"
#include "form/tables.h"

namespace mess::tcl {

void add_channel_commands(Table& table) {
  using form::ChannelOptions;
  table.stage("channel audio", "The audio through a simulated room, handset and line.",
              form::channel,
              {{"-preset", &ChannelOptions::preset, "an electret handset alone, or a whole call"},
               {"-reverb", &ChannelOptions::reverb, "the room's reverberation time, in seconds"},
               {"-direct", &ChannelOptions::direct, "the direct-to-reverberant ratio, in dB"},
               {"-handset", &ChannelOptions::handset, "the kind of device to draw"},
               {"-snr", &ChannelOptions::snr, "the signal-to-noise ratio in dB, or Inf"},
               {"-noise", &ChannelOptions::noise, "the kind of noise"},
               {"-gain", &ChannelOptions::gain, "the change of level, in dB"},
               {"-codec", &ChannelOptions::codec, "the line's coding"},
               {"-loss", &ChannelOptions::loss, "the chance that a packet of 20 ms is lost"},
               {"-seed", &ChannelOptions::seed, "chooses the device, the room and the call"},
               {"-vary", &ChannelOptions::vary, "each utterance draws its own"}});
}

}  // namespace mess::tcl
