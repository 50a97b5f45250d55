// For libFuzzer: the first byte picks one of our own parsers, and the rest is its input. Only
// `Error` may come out.
#include "Framing.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Device/Devices.h"
#include "kernlint/Host/Pasting.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/Project/Directives.h"
#include "kernlint/Record/Recording.h"

#include <sys/mman.h>
#include <unistd.h>

namespace kernlint {
namespace {

void readStrings(const std::string &Path, const std::string &Text) {
  const std::vector<SourceFile> Programs = programsIn({Path, Text});
  for (const SourceFile &Each : Programs) {
    const SourceFile Traced = PasteTracer({{Path, Text}}).trace(Each.Text + Text, "run.json");
    for (const SourceFile *Mapped : {&Each, &Traced})
      for (size_t I = 0; I <= Mapped->Text.size() && !Mapped->Stretches.empty(); ++I)
        Mapped->originOf(I);
  }
}

void readComments(const std::string &Text) {
  const SourceRange Range{"k.cl", 1, 1, 9, 1};
  Directives Comments({{Range, Text, {"k"}}, {Range, Text}});
  Comments.suppress("write-race", {Range});
  Comments.unused([](const std::string &) { return true; });
  Comments.launchesOf({"k"});
}

void readFrames(const std::string &Text) {
  Unframer Input;
  for (const std::string &Half : {Text.substr(0, Text.size() / 2), Text.substr(Text.size() / 2)})
    for (Input.feed(Half); Input.next();)
      continue;
}

void readRecording(const std::string &Text) {
  using Role = Parameter::Role;
  const KernelDeclaration Declared{
      .Name = "k",
      .Parameters = {{.Is = Role::Pointer},
                     {.Is = Role::Float,
                      .Numbers = {{"v.x", "v", 0, 2, 0, 4, Role::Float},
                                  {"v.y", "v", 1, 2, 4, 4, Role::Float}}}}};
  for (const RecordedProgram &Each : parseRecording(Text, "run.json").Programs)
    for (const RecordedLaunch &Launch : Each.Launches)
      appliedTo(Launch, Declared);
}

void readArray(const std::string &Text) {
  static const int File = memfd_create("array", 0);
  if (ftruncate(File, 0) == 0 && pwrite(File, Text.data(), Text.size(), 0) >= 0)
    loadData(fmt::format("/proc/self/fd/{}", File));
}

} // namespace
} // namespace kernlint

extern "C" int LLVMFuzzerTestOneInput(const char *Bytes, size_t Size) {
  using namespace kernlint;
  if (Size == 0)
    return 0;
  const std::string Text(Bytes + 1, Size - 1);
  try {
    switch (Bytes[0]) {
    case 'c':
    case 'p':
    case 'k':
      readStrings(Bytes[0] == 'c' ? "a.cpp" : Bytes[0] == 'p' ? "a.py" : "a.cl", Text);
      break;
    case '/':
      readComments(Text);
      break;
    case 'f':
      readFrames(Text);
      break;
    case 'r':
      readRecording(Text);
      break;
    case 'n':
      readArray(Text);
      break;
    default:
      return -1;
    }
  } catch (const Error &) {
    return 0;
  }
  return 0;
}
