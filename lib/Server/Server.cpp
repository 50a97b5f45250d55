// One thread waits on the editor and on one worker process. An edit kills a worker whose text it
// outdates, a crash costs only one result, and the server itself never parses, so it does not grow.
#include "kernlint/Server/Server.h"

#include "Document.h"
#include "Framing.h"
#include "Replies.h"
#include "Watch.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Project/Agenda.h"
#include "kernlint/Review/Collect.h"
#include "kernlint/Review/FileReview.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Process.h"
#include "kernlint/System/Streams.h"

#include <algorithm>

namespace kernlint {
namespace {

using Known = Document::Known;
using enum Refusal;

/// Not every editor reports changes on disk, so the server looks for itself this often.
constexpr int WatchMilliseconds = 500;

using Answerer = Json (*)(const Document &, const Client &, const Json &);

class Server {
public:
  Server(RunOptions Run, LintOptions Options) : Run(std::move(Run)), Options(std::move(Options)) {
    follow(this->Run.ClientProcess);
  }

  int run() {
    for (Unframer Input; !Exited;) {
      // Whatever the editor has already sent is read before any work starts.
      const bool Ready = !Busy && nextToAnalyse();
      const std::vector<bool> Readable = awaitInput({StandardInput, Busy ? Busy->descriptor() : -1},
                                                    Ready ? 0 : WatchMilliseconds);
      if (Readable.empty()) {
        Ready ? start(*nextToAnalyse()) : lookAtDisk();
        Exited = EditorProcess && !isRunning(EditorProcess);
      } else if (Readable[0]) {
        const std::string Chunk = readSome(StandardInput);
        Exited = Chunk.empty();
        Input.feed(Chunk);
        for (std::optional<std::string> Body; !Exited && (Body = Input.next());)
          receive(*Body);
      } else if (Busy->receive()) {
        finish();
      }
    }
    return Stage == Phase::ShutDown ? 0 : 1;
  }

private:
  enum class Phase : uint8_t { New, Serving, ShutDown };
  struct Question {
    Json Id;
    std::string Uri;
    Answerer Answer;
    Json Params;
  };

  /// From inside a container the editor's process cannot be seen, which does not mean that it
  /// ended.
  void follow(int Process) {
    if (isRunning(Process))
      EditorProcess = Process;
  }

  void receive(const std::string &Body) {
    constexpr int Deepest = 64;
    const Json Message = Json::parse(
        Body, [](int Depth, Json::parse_event_t, Json &) { return Depth < Deepest; }, false);
    if (!Message.is_object())
      return refuse(nullptr, Message.is_discarded() ? ParseError : InvalidRequest,
                    "this is no JSON-RPC message");
    if (!Message.contains("method"))
      return;
    const Json Params = Message.value("params", Json::object());
    try {
      if (Message.contains("id"))
        request(Message["id"], Message["method"], Params);
      else if (Message["method"] == "exit")
        Exited = true;
      else if (Stage == Phase::Serving)
        notification(Message["method"], Params);
    } catch (const Json::exception &Failure) {
      if (Message.contains("id"))
        refuse(Message["id"], InvalidParams, Failure.what());
    }
  }

  void request(const Json &Id, const std::string &Method, const Json &Params) {
    static const std::map<std::string, Answerer> Answerers = {
        {"textDocument/hover", hover},
        {"textDocument/inlayHint", inlayHints},
        {"textDocument/codeAction", codeActions}};
    if (Stage == Phase::New && Method == "initialize")
      return reply(Id, initialize(Params));
    if (Stage != Phase::Serving || Method == "initialize")
      return refuse(Id, Stage == Phase::New ? NotInitialized : InvalidRequest,
                    "the server is not in a state for this");
    if (Method == "shutdown") {
      cancelQuestions([](const Question &) { return true; });
      Busy.reset();
      Documents.clear();
      Stage = Phase::ShutDown;
      return reply(Id, nullptr);
    }
    if (!Answerers.contains(Method))
      return refuse(Id, MethodNotFound, "there is no method " + Method);
    Questions.push_back({Id, Params.at("textDocument").at("uri"), Answerers.at(Method), Params});
    answerQuestions();
  }

  Json initialize(const Json &Params) {
    const auto Offered = [&](const std::string &Path) {
      const Json::json_pointer At("/capabilities/textDocument/" + Path);
      return Params.contains(At) ? Params[At] : Json();
    };
    const Json Formats = Offered("hover/contentFormat");
    Editor = {Offered("publishDiagnostics/relatedInformation") == true,
              std::find(Formats.begin(), Formats.end(), "markdown") != Formats.end(),
              !Offered("codeAction/codeActionLiteralSupport").is_null()};
    if (Params.contains("processId") && Params["processId"].is_number_integer())
      follow(Params["processId"]);
    Stage = Phase::Serving;
    return {{"serverInfo", {{"name", "kernlint"}, {"version", KERNLINT_VERSION}}},
            {"capabilities",
             {{"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
              {"hoverProvider", true},
              {"inlayHintProvider", true},
              {"codeActionProvider", true}}}};
  }

  void notification(const std::string &Method, const Json &Params) {
    if (Method == "$/cancelRequest")
      return cancelQuestions([&](const Question &Each) { return Each.Id == Params.at("id"); });
    if (Method == "textDocument/didSave" || Method.starts_with("workspace/didChange"))
      return lookAtDisk();
    if (!Method.starts_with("textDocument/did"))
      return;
    const Json &About = Params.at("textDocument");
    const std::string Uri = About.at("uri");
    if (Method == "textDocument/didOpen") {
      Documents[Uri] = {Uri, pathOf(Uri), About.at("text"), About.value("version", Json())};
    } else if (Method == "textDocument/didChange" && Documents.contains(Uri) &&
               !Params.at("contentChanges").empty()) {
      Documents[Uri].Text = Params.at("contentChanges").back().at("text");
      Documents[Uri].Version = About.value("version", Json());
    } else if (Method != "textDocument/didClose") {
      return;
    }
    const std::string Real = realPath(pathOf(Uri));
    for (auto &[Other, Open] : Documents)
      if (Other == Uri ||
          (isOnDisk(Uri) && (Open.Stamps.contains(Real) || (Busy && Other == BusyUri))))
        outdate(Open);
    Latest = Uri;
    if (Method == "textDocument/didClose" && Documents.erase(Uri))
      publish({{"uri", Uri}, {"diagnostics", Json::array()}});
    answerQuestions();
  }

  template <typename Test> void cancelQuestions(Test Which) {
    std::erase_if(Questions, [&](const Question &Each) {
      if (Which(Each))
        refuse(Each.Id, Cancelled, "the answer is no longer wanted");
      return Which(Each);
    });
  }

  void answerQuestions() {
    std::erase_if(Questions, [&](const Question &Each) {
      const auto Open = Documents.find(Each.Uri);
      if (Open != Documents.end() && Open->second.Has != Known::Everything)
        return false;
      try {
        reply(Each.Id,
              Open == Documents.end() ? Json() : Each.Answer(Open->second, Editor, Each.Params));
      } catch (const Json::exception &Failure) {
        refuse(Each.Id, InvalidParams, Failure.what());
      }
      return true;
    });
  }

  void outdate(Document &Open) {
    Open.Has = Known::Nothing;
    if (Open.Uri == BusyUri)
      Busy.reset();
  }

  void lookAtDisk() {
    for (auto &[Uri, Open] : Documents)
      if (changedOnDisk(Open))
        outdate(Open);
  }

  Document *nextToAnalyse() {
    Document *Next = nullptr;
    for (auto &[Uri, Open] : Documents)
      if (Open.Has == Known::Nothing && (!Next || Uri == Latest))
        Next = &Open;
    return Next || Questions.empty() ? Next : &Documents.at(Questions.front().Uri);
  }

  void start(Document &Open) {
    BusyUri = Open.Uri;
    watch(Open, Run);
    Busy.emplace(Run.Limits, [&] {
      Run.Paths = {Open.Path};
      Options.KeepSources = true;
      Options.Summarize = Options.Itemize = Options.OfferFixes = Open.Has == Known::Findings;
      for (const auto &[Uri, Each] : Documents)
        if (isOnDisk(Uri))
          Options.Build.Unsaved[realPath(Each.Path)] = Each.Text;
      Options.Build.Unsaved[realPath(Open.Path)] = Open.Text;
      const Agenda Planned = planRun(Run, Options);
      if (Planned.Tasks.empty())
        return pack(FileResult{Open.Path, FileStatus::Skipped});
      LintOptions Own = Planned.Tasks[0].Options();
      // Only the user sees the results, and could open any file.
      Own.Quotable.reset();
      Own.Recover = Options.Recover;
      return pack(reviewFile(Planned.Tasks[0].Read(), Own, /*Named=*/false));
    });
  }

  void finish() {
    Document &Open = Documents.at(BusyUri);
    Open.Result = collect({unpack(Busy->Outcome, Open.Path)}, {});
    Busy.reset();
    watch(Open, Run);
    Open.Has = Open.Has == Known::Nothing ? Known::Findings : Known::Everything;
    if (Open.Has == Known::Findings)
      publish({{"uri", Open.Uri},
               {"version", Open.Version},
               {"diagnostics", diagnostics(Open, Editor)}});
    answerQuestions();
  }

  RunOptions Run;
  LintOptions Options;
  Client Editor;
  Phase Stage = Phase::New;
  bool Exited = false;
  int EditorProcess = 0;
  std::map<std::string, Document> Documents;
  std::string Latest;
  /// They wait for their document's analysis.
  std::vector<Question> Questions;
  std::optional<Worker> Busy;
  std::string BusyUri;
};

} // namespace

int serve(const RunOptions &Run, const LintOptions &Options) {
  RunOptions Own = Run;
  Own.ForceExclude = true;
  return Server(std::move(Own), Options).run();
}

} // namespace kernlint
