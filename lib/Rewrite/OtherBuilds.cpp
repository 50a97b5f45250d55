#include "OtherBuilds.h"

#include "kernlint/Frontend/Arguments.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"

namespace kernlint {

using namespace clang;

namespace {

constexpr StringRef ArmMark = "#";

bool isName(StringRef Text) { return isAsciiIdentifierStart(Text.front(), /*AllowDollar=*/true); }
bool endsDeclaration(StringRef Text) { return Text == ";" || Text == "}"; }

} // namespace

OtherBuilds::OtherBuilds(const ParsedFile &Parsed)
    : Parsed(Parsed), Sources(Parsed.Compiler->getSourceManager()) {
  for (unsigned I = 1; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (Entry.isFile() && Entry.getFile().getContentCache().OrigEntry &&
        !Entry.getFile().getName().starts_with(HeaderFolder))
      readFile(Sources.getFileID(SourceLocation::getFromRawEncoding(Entry.getOffset())));
  }
  for (const Decl *Each : Parsed.Declarations) {
    if (wordsOf(*Each).empty())
      continue;
    if (const auto *Named = dyn_cast<NamedDecl>(Each); Named && Named->getIdentifier())
      Declarations[Named->getName()].push_back(Each);
    if (const auto *Enumeration = dyn_cast<EnumDecl>(Each))
      for (const EnumConstantDecl *Constant : Enumeration->enumerators())
        Declarations[Constant->getName()].push_back(Each);
  }
  std::vector<Words> Inactive;
  for (const Words Code : llvm::make_second_range(Files)) {
    for (Words Rest = Code;
         !(Rest = Rest.drop_until([](auto &W) { return W.Inactive; })).empty();) {
      Inactive.push_back(Rest.take_while([](const Word &Each) { return Each.Inactive; }));
      Rest = Rest.drop_front(Inactive.back().size());
    }
    noteInactive(Code);
  }
  Mentioned = reachOf(Inactive, /*IntoDeclarations=*/false);
}

void OtherBuilds::readFile(FileID File) {
  std::vector<clang::SourceRange> Skipped;
  llvm::copy_if(Parsed.Seen.Skipped, std::back_inserter(Skipped), [&](clang::SourceRange Each) {
    return Sources.getFileID(Each.getBegin()) == File;
  });
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, Parsed.Compiler->getLangOpts());
  std::vector<Word> &Code = Files[File];
  std::vector<Word> Directive;
  auto NextSkipped = Skipped.begin();
  int Depth = 0;
  for (Token Next;;) {
    Raw.LexFromRawLexer(Next);
    if (!Directive.empty() && (Next.isAtStartOfLine() || Next.is(tok::eof)))
      readDirective(std::exchange(Directive, {}), Depth, Code);
    if (Next.is(tok::eof))
      return;
    const SourceLocation At = Next.getLocation();
    while (NextSkipped != Skipped.end() && NextSkipped->getEnd() <= At)
      ++NextSkipped;
    const bool InDirective = !Directive.empty() || (Next.is(tok::hash) && Next.isAtStartOfLine());
    const char *Punctuator = tok::getPunctuatorSpelling(Next.getKind());
    (InDirective ? Directive : Code)
        .push_back(
            {Punctuator ? Punctuator : StringRef(Sources.getCharacterData(At), Next.getLength()),
             At, NextSkipped != Skipped.end() && NextSkipped->getBegin() <= At});
  }
}

void OtherBuilds::readDirective(Words Line, int &Depth, std::vector<Word> &Code) {
  const StringRef Kind = Line.size() > 1 ? Line[1].Text : "";
  if (Kind.starts_with("if") || Kind.starts_with("el") || Kind == "endif") {
    Depth += Kind.starts_with("if") ? 1 : Kind == "endif" ? -1 : 0;
    Code.push_back({ArmMark, Line[0].At});
  } else if ((Kind == "define" || Kind == "undef") && Line.size() > 2) {
    const bool TakesArguments = Line.size() > 3 && Line[3].Text == "(" &&
                                Line[3].At == Line[2].At.getLocWithOffset(Line[2].Text.size());
    Macros[Line[2].Text].push_back(
        {Line.drop_front(3).vec(), TakesArguments, Line[0].Inactive, Depth > 0});
  } else if (Kind.starts_with("include") || Kind == "import") {
    HasInactiveInclude |= Line[0].Inactive;
    // Inside a function, it brings code that is not among the function's words.
    Code.push_back({ArmMark, Line[0].At});
  }
}

void OtherBuilds::noteInactive(Words Code) {
  // Arms may each open a bracket that is closed once, so inactive ones count only in their arm.
  int Depth = 0;
  int DepthInArm = 0;
  bool InEnumeration = false;
  for (size_t I = 0; I < Code.size(); ++I) {
    const StringRef Text = Code[I].Text;
    const StringRef Next = I + 1 < Code.size() ? Code[I + 1].Text : ";";
    DepthInArm = Code[I].Inactive ? DepthInArm : 0;
    (Code[I].Inactive ? DepthInArm : Depth) += Text == "(" || Text == "{"   ? 1
                                               : Text == ")" || Text == "}" ? -1
                                                                            : 0;
    InEnumeration = Text == "enum" || (InEnumeration && Text != ";");
    // A name before another, or before a star, is a type that is only used.
    if (Code[I].Inactive && isName(Text) && (Depth + DepthInArm <= 0 || InEnumeration) &&
        (!isName(Next) || Next == "__attribute__") && Next != "*")
      Redeclared.insert(Text);
  }
}

OtherBuilds::Words OtherBuilds::wordsOf(const Decl &Declared) const {
  const CharSourceRange Whole = Sources.getExpansionRange(Declared.getSourceRange());
  const auto File = Files.find(Sources.getFileID(Whole.getEnd()));
  if (File == Files.end())
    return {};
  const Words Code = File->second;
  const Word *First = llvm::partition_point(Code, [&](auto &W) { return W.At < Whole.getBegin(); });
  const Word *End = llvm::partition_point(Code, [&](auto &W) { return W.At <= Whole.getEnd(); });
  // An attribute or a qualifier before it may be in an arm of its own.
  for (const Word *After = First; After != Code.begin() && !endsDeclaration(After[-1].Text);
       --After)
    if (After[-1].Text != ArmMark)
      First = After - 1;
  return First < End ? Words(First, End) : Code;
}

OtherBuilds::Reach OtherBuilds::reachOf(std::vector<Words> Pending, bool IntoDeclarations) const {
  Reach Found;
  for (size_t I = 0; I < Pending.size(); ++I) {
    for (const Word &Each : Words(Pending[I])) {
      Found.Pastes |= Each.Text == "##";
      if (!isName(Each.Text) || !Found.Names.insert(Each.Text).second)
        continue;
      if (const auto Known = Macros.find(Each.Text); Known != Macros.end())
        for (const Macro &Definition : Known->second)
          Pending.emplace_back(Definition.Body);
      if (const auto Known = Declarations.find(Each.Text);
          IntoDeclarations && Known != Declarations.end())
        for (const Decl *Declared : Known->second)
          Pending.push_back(wordsOf(*Declared));
    }
  }
  for (const StringRef Name : Found.Names.keys())
    if (const auto Known = Declarations.find(Name); Known != Declarations.end())
      for (const Decl *Declared : Known->second)
        Found.HasArms |=
            llvm::any_of(wordsOf(*Declared), [](auto &W) { return W.Text == ArmMark; });
  return Found;
}

OtherBuilds::Reach OtherBuilds::reachOf(Functions Code) const {
  // By name too, since ## may have made it.
  std::vector<Word> Names;
  for (const FunctionDecl *Each : Code)
    Names.push_back({Each->getName()});
  return reachOf({Words(Names)}, /*IntoDeclarations=*/true);
}

std::vector<const OtherBuilds::Macro *> OtherBuilds::alternativesTo(StringRef Name) const {
  std::vector<const Macro *> Found;
  const auto Known = Macros.find(Name);
  if (Known == Macros.end())
    return Found;
  // An active arm that overrides a definition leaves that one in force in another build.
  const bool Overridden = llvm::any_of(llvm::drop_begin(Known->second),
                                       [](const Macro &Each) { return Each.Conditional; });
  for (const Macro &Each : Known->second)
    if (Each.Inactive || Overridden)
      Found.push_back(&Each);
  return Found;
}

bool OtherBuilds::mayChange(Functions Code) const {
  const Reach Reached = reachOf(Code);
  const auto Varies = [&](StringRef Name) {
    return !alternativesTo(Name).empty() ||
           (Redeclared.contains(Name) && Declarations.contains(Name));
  };
  return HasInactiveInclude || Reached.HasArms ||
         Mentioned.Names.contains(Code.front()->getName()) ||
         llvm::any_of(Reached.Names.keys(), Varies) ||
         (Reached.Pastes &&
          (llvm::any_of(Macros.keys(), Varies) || llvm::any_of(Redeclared.keys(), Varies)));
}

bool OtherBuilds::mayUse(Functions Code, StringRef Name) const {
  std::vector<Words> Unseen;
  for (const FunctionDecl *Each : Code) {
    const Words All = wordsOf(*Each);
    // An arm that cuts through a statement changes what the rest of it means.
    for (size_t I = 1; I < All.size(); ++I) {
      const StringRef Before = All[I - 1].Text;
      if (All[I].Text == ArmMark && Before != ArmMark && Before != "{" && !endsDeclaration(Before))
        return true;
      if (All[I].Inactive)
        Unseen.emplace_back(All[I]);
    }
  }
  const Reach Reached = reachOf(Code);
  for (const StringRef Used : Macros.keys()) {
    if (!Reached.Pastes && !Reached.Names.contains(Used))
      continue;
    for (const Macro *Other : alternativesTo(Used)) {
      // It may be handed the name, or stand before it.
      if (Other->TakesArguments || (!Other->Body.empty() && Other->Body.back().Text == "&"))
        return true;
      Unseen.emplace_back(Other->Body);
    }
  }
  const Reach Hidden = reachOf(Unseen, /*IntoDeclarations=*/false);
  return HasInactiveInclude || Hidden.Pastes || Hidden.Names.contains(Name);
}

} // namespace kernlint
