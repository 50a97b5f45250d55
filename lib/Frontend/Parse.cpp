#include "kernlint/Frontend/Parse.h"

#include "Assembly.h"
#include "Lookout.h"
#include "Shortcuts.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/Arguments.h"
#include "kernlint/Frontend/ClangVersions.h"
#include "kernlint/Frontend/Includes.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/Builtins.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/ParseAST.h"
#include "llvm/Support/ConvertUTF.h"

namespace kernlint {
namespace {

std::string subjectOf(const clang::Diagnostic &Info) {
  llvm::SmallString<32> Text;
  const llvm::StringRef First = "%0";
  using Kind = clang::DiagnosticsEngine::ArgumentKind;
  if (Info.getNumArgs() > 0 &&
      llvm::is_contained({Kind::ak_std_string, Kind::ak_identifierinfo, Kind::ak_declarationname},
                         Info.getArgKind(0)))
    Info.FormatDiagnostic(First.begin(), First.end(), Text);
  return Text.str().trim('\'').str();
}

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  explicit ErrorCollector(ParsedFile &Parsed) : Parsed(Parsed) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (Level != clang::DiagnosticsEngine::Note) {
      Open = Level >= clang::DiagnosticsEngine::Error &&
             Info.getID() != clang::diag::fatal_too_many_errors;
      if (Open)
        Parsed.Clues.push_back({Info.getID(), subjectOf(Info), Info.getLocation()});
      Open &= Parsed.Errors.size() < MaxErrors;
    }
    if (!Open)
      return;
    llvm::SmallString<128> Formatted;
    Info.FormatDiagnostic(Formatted);
    const std::string Message = asUtf8(Formatted);
    const SourceRange Range =
        Parsed.Places ? Parsed.Places->range(Info.getLocation()) : SourceRange{};
    if (Level != clang::DiagnosticsEngine::Note)
      Parsed.Errors.push_back({Range, Message});
    else if (!Range.File.starts_with(HeaderFolder) && Info.getLocation().isValid() &&
             Parsed.Errors.back().Notes.size() < MaxNotes)
      Parsed.Errors.back().Notes.push_back({Message, Range});
  }

private:
  static constexpr size_t MaxErrors = 10;
  static constexpr size_t MaxNotes = 3;
  ParsedFile &Parsed;
  /// Notes belong to the last error.
  bool Open = false;
};

class DeclarationCollector : public clang::ASTConsumer {
public:
  DeclarationCollector(std::vector<clang::Decl *> &Found, const BuildOptions &Options)
      : Found(Found), Dormant(Options.Dormant) {}

  bool shouldSkipFunctionBody(clang::Decl *Declared) override {
    const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Declared);
    return Function && Function->getIdentifier() && !isKernel(*Function) &&
           std::ranges::binary_search(Dormant, std::string_view(Function->getName()));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    Found.insert(Found.end(), Group.begin(), Group.end());
    return true;
  }

private:
  std::vector<clang::Decl *> &Found;
  const std::vector<std::string> Dormant;
};

} // namespace

ParsedFile::ParsedFile(const SourceFile &File, const BuildOptions &Options,
                       const TokenWatcher &OnToken)
    : Compiler(std::make_unique<clang::CompilerInstance>()) {
  clang::CompilerInstance &Clang = *Compiler;
  configure(Clang, clangArguments(Options), includableFiles(Options),
            [&] { return new ErrorCollector(*this); });
  emitAsWritten(Clang);
  if (!Errors.empty() || !Clang.createTarget())
    throw Error("bad build options: {}", Errors.empty() ? "no target" : Errors.front().Message);

  clang::FileManager &Files = Clang.getFileManager();
  clang::SourceManager &Sources = Clang.getSourceManager();
  const clang::FileEntryRef Main =
      Files.getVirtualFileRef(File.Path, static_cast<off_t>(File.Text.size()), 0);
  Sources.overrideFileContents(Main, llvm::MemoryBuffer::getMemBufferCopy(File.Text, File.Path));
  Sources.setMainFileID(Sources.createFileID(Main, {}, clang::SrcMgr::C_User));
  Places.emplace(Sources, Clang.getLangOpts(), File);

  if (llvm::hasUTF16ByteOrderMark({File.Text.data(), File.Text.size()})) {
    Errors.push_back(
        {{File.Path, 1, 1, 1, 1},
         "the file is saved as UTF-16, which no OpenCL compiler reads; save it as UTF-8"});
    return;
  }
  Clang.createPreprocessor(clang::TU_Complete);
  clang::Preprocessor &Lexer = Clang.getPreprocessor();
  Lexer.getBuiltinInfo().initializeBuiltins(Lexer.getIdentifierTable(), Clang.getLangOpts());
  acceptFpgaDialect(Lexer, Pragmas);
  auto Owned = std::make_unique<Lookout>(Lexer, Seen, Options.Absent);
  Lookout &Watch = *Owned;
  Lexer.addCommentHandler(&Watch);
  Lexer.addPPCallbacks(std::move(Owned));
  AssemblyFilter Assembly;
  Lexer.setTokenWatcher([&](const clang::Token &Next) {
    Watch.token(Next);
    placePragmas(Pragmas, Next);
    if (OnToken)
      OnToken(Next, Lexer);
    // This is the parser's own token, and Clang has no other hook before it is used.
    Assembly.pass(const_cast<clang::Token &>(Next));
  });
  Clang.createASTContext();
  Clang.setASTConsumer(std::make_unique<DeclarationCollector>(Declarations, Options));
  Clang.createSema(clang::TU_Complete, nullptr);
  const RememberedLookUps Sharing(Lexer);
  clang::ParseAST(Clang.getSema(), /*PrintStats=*/false, !Options.Dormant.empty());
  Lexer.setTokenWatcher(nullptr);
}

ParsedFile::~ParsedFile() = default;

} // namespace kernlint
