#include "Cache.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Serialize.h"
#include "kernlint/Review/Collect.h"
#include "kernlint/Review/FileReview.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Self.h"

#include "llvm/Support/BuryPointer.h"

#include <cereal/types/tuple.hpp>

#include <filesystem>

namespace kernlint {
namespace {

struct Entry {
  std::vector<DiskQuestion> Questions;
  /// One for all, since digests do not compress.
  Digest Answers = {};
  std::string Result;
};

KERNLINT_MEMBERS(Entry, Questions, Answers, Result)

void askAgain(const DiskQuestion &Asked) {
  switch (Asked.Is) {
  case DiskQuestion::Kind::ReadFile:
    readIfAble(Asked.Path, Asked.MostBytes);
    break;
  case DiskQuestion::Kind::LookUp:
    lookUp(Asked.Path);
    break;
  case DiskQuestion::Kind::RealPath:
    realPath(Asked.Path);
    break;
  case DiskQuestion::Kind::Tree:
    listCheckoutFrom(Asked.Path);
    break;
  }
}

/// Asks only what has not been asked yet.
Digest answersTo(const std::vector<DiskQuestion> &Questions, Footprint &Known) {
  std::string All;
  for (const DiskQuestion &Each : Questions) {
    auto Found = Known.Answers.find(Each);
    if (Found == Known.Answers.end()) {
      askAgain(Each);
      Found = Known.Answers.try_emplace(Each).first;
    }
    All.append(Found->second.begin(), Found->second.end());
  }
  return digestOf(All);
}

/// The worker is about to end, which frees a syntax tree and its IR sooner than destructors do.
std::string reviewAndLeave(const SourceFile &File, const LintOptions &Options, bool Named) {
  Engine Analyser;
  auto Review = std::make_unique<FileReview>(Analyser, File, Options, Named);
  std::string Packed = pack(std::move(*Review).finish());
  llvm::BuryPointer(std::move(Review));
  return Packed;
}

} // namespace

KERNLINT_MEMBERS(DiskQuestion, Is, Path, MostBytes)

ResultCache::ResultCache(const RunOptions &Run, const Agenda &Planned, const LintOptions &Options) {
  // A dump is no part of a result, and an installed compiler may change unseen.
  if (Run.CacheFolder.empty() || Run.Isolated || !Options.Dump.empty() || Options.Compiler)
    return;
  const std::optional<Store> Opened = Store::open(Run.CacheFolder, Planned.Inside);
  const std::optional<Digest> Self = Opened ? digestOfSelf(*Opened) : std::nullopt;
  if (!Self)
    return;
  const auto [Seconds, Megabytes] = Run.Limits;
  Setting =
      toBytes(std::tuple(*Self, std::filesystem::current_path().native(), Seconds, Megabytes));
  Kept = Opened;
  Kept->prune();
}

Digest ResultCache::keyOf(const Task &Wanted, const SourceFile &File, const LintOptions &Options) {
  return digestOf(Setting + (Wanted.Named ? 'n' : 'f') + identityOf(File, Options, Contents));
}

std::vector<std::optional<std::string>> ResultCache::recall(const std::vector<Task> &Tasks) {
  std::vector<std::optional<std::string>> Results(Tasks.size());
  std::vector<std::pair<size_t, Digest>> Keys;
  for (size_t I = 0; Kept && I < Tasks.size(); ++I) {
    try {
      if (!Tasks[I].Piped)
        Keys.emplace_back(I, keyOf(Tasks[I], Tasks[I].Read(), Tasks[I].Options()));
    } catch (const Error &) {
      continue; // Its worker says why.
    }
  }
  Footprint Known;
  for (const auto &[I, Key] : Keys) {
    if (std::optional<std::string> Bytes = Kept->get(Key)) {
      auto Found = fromBytes<Entry>(std::move(*Bytes));
      if (answersTo(Found.Questions, Known) == Found.Answers)
        Results[I] = std::move(Found.Result);
    }
  }
  return Results;
}

std::string ResultCache::review(const Task &Wanted) {
  const SourceFile File = Wanted.Read();
  const LintOptions Options = Wanted.Options();
  if (!Kept || Wanted.Piped)
    return reviewAndLeave(File, Options, Wanted.Named);
  Footprint Seen;
  Entry Made{.Result = reviewAndLeave(File, Options, Wanted.Named)};
  for (const auto &Each : Seen.Answers)
    Made.Questions.push_back(Each.first);
  Made.Answers = answersTo(Made.Questions, Seen);
  if (!Seen.Spoilt)
    Kept->put(keyOf(Wanted, File, Options), toBytes(Made));
  return std::move(Made.Result);
}

} // namespace kernlint
