// Form's commands for audio and its files.
#include "base/cancel.h"
#include "dsp/resample.h"
#include "form/audio_options.h"
#include "form/channels/edit.h"
#include "form/tables.h"
#include "memory/buffer.h"

namespace mess::tcl {
namespace {

using io::AudioInput, io::AudioOptions;

Matrix decode_bytes(Tcl_Obj* value, const AudioOptions& options) {
  static const Tcl_ObjType* const byte_array = type_of_fresh(Tcl_NewByteArrayObj(nullptr, 0));
  if (value->typePtr != byte_array) {
    // Tcl would keep the low byte of a wider character without a word.
    const std::optional<std::string_view> word = word_of(value);
    const auto is_wide = [](char c) { return static_cast<unsigned char>(c) > 0xC3; };
    require(word && std::none_of(word->begin(), word->end(), is_wide), Fault::args,
            "expected bytes but got ", word ? "text" : describe(value));
  }
  // A copy, since a script that runs when the work is cancelled could change the value's type.
  Tcl_Size size = 0;
  const unsigned char* bytes = Tcl_GetByteArrayFromObj(value, &size);
  Buffer<char> copy(size);
  std::copy_n(reinterpret_cast<const char*>(bytes), size, copy.data());
  return io::read_audio(AudioInput(std::string_view(copy.data(), size), "the byte array"), options);
}

Matrix receive(Call& call, const std::string& name, const AudioOptions& options) {
  int mode = 0;
  Tcl_Channel channel = Tcl_GetChannel(call.interp(), name.c_str(), &mode);
  require(channel != nullptr && (mode & TCL_READABLE) != 0, Fault::io, quote(name),
          " is not a channel that is open for reading");
  // A reflected channel's own script could close it meanwhile.
  Tcl_RegisterChannel(nullptr, channel);
  const auto release = [](Tcl_Channel held) { Tcl_UnregisterChannel(nullptr, held); };
  const std::unique_ptr<Tcl_Channel_, decltype(release)> held(channel, release);
  require(Tcl_SetChannelOption(nullptr, channel, "-translation", "binary") == TCL_OK &&
              Tcl_SetChannelOption(nullptr, channel, "-blocking", "1") == TCL_OK,
          Fault::io, "cannot make ", quote(name), " binary and blocking");
  std::string bytes;
  for (int got = 1; got > 0;) {
    check_cancelled();
    constexpr int piece = 65536;
    const std::size_t used = bytes.size();
    require_memory(4.0 * static_cast<double>(used));
    bytes.resize(used + piece);
    got = Tcl_Read(channel, &bytes[used], piece);
    require(got >= 0, Fault::io, "cannot read ", quote(name), ": ", Tcl_ErrnoMsg(Tcl_GetErrno()));
    bytes.resize(used + got);
  }
  return io::read_audio(AudioInput(bytes, "the channel " + quote(name)), options);
}

}  // namespace

void read(Call& call, Tcl_Obj* from, io::ChannelChoice& to) {
  const std::string word = lower_case(word_of(from).value_or(""));
  if (word == "mix") {
    to.is_mix = true;
  } else if (word == "a" || word == "b") {
    to.number = word == "a" ? 1 : 2;
  } else {
    require(!word.empty() && word.find_first_not_of("0123456789") == std::string::npos, Fault::args,
            "expected a channel's number or mix but got ", describe(from));
    read(call, from, to.number);
  }
}

void add_audio_commands(Table& table) {
  const Options<AudioOptions> audio{
      {"-channel", &AudioOptions::channel, "the channel to take, from 1, or the mean of all"},
      {"-rate", &AudioOptions::rate, "resample down to this many Hz; with -encoding, the rate"},
      {"-from", &AudioOptions::from, "the start, in seconds"},
      {"-to", &AudioOptions::to, "the end, in seconds"},
      {"-encoding", &AudioOptions::encoding, "how samples without a header are stored"},
      {"-channels", &AudioOptions::channels, "how many channels they interleave; 1 if not given"},
      {"-endian", &AudioOptions::endian, "their byte order; little if not given"}};
  table.batch(
      "-files", "read file", "One column of samples in +-1.",
      [](const io::Path& file, const AudioOptions& options) {
        return io::read_audio(AudioInput(file), options);
      },
      audio);
  table.traits().loads = true;
  table.add("decode bytes", "The same from a byte array.", decode_bytes, audio);
  table.add("receive chan", "The same from the rest of a Tcl channel.", receive, audio);
  table.batch(
      "-files", "info file", "A dict of an audio file's rate, channels, samples and seconds.",
      [](const io::Path& file, const AudioOptions& options) {
        return io::audio_facts(AudioInput(file), options).facts();
      },
      audio);
  table.add(
      "write audio file", "Writes a .wav, .flac, .aiff, .au or .sph file.", io::write_audio,
      {{"-encoding", &io::WriteOptions::encoding, "how samples are stored"},
       {"-clip", &io::WriteOptions::clip, "clip samples beyond +-1, and do not refuse them"}});
  table.stage("resample audio rate", "The audio at another sample rate.", dsp::resample);
  table.map("cut audio", "The samples between two times.", form::cut,
            {{"-from", &form::CutOptions::from, "the start, in seconds"},
             {"-to", &form::CutOptions::to, "the end, in seconds"}});
  table.map(
      "mix audio -snr decibels", "The audio with noise added at a signal-to-noise ratio.",
      form::mix,
      {{"-noise", &form::MixOptions::noise, "a recording to use in place of white noise"},
       {"-seed", &form::MixOptions::seed, "chooses the noise, or where the recording starts"}});
}

}  // namespace mess::tcl
