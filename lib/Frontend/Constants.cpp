#include "kernlint/Frontend/Constants.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/Parse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

namespace kernlint {

std::vector<Scalar> evaluateAtEnd(const SourceFile &File, const BuildOptions &Options,
                                  const std::vector<std::string> &Expressions) {
  SourceFile Longer{File.Path, File.Text + "\n\nvoid __kernlint_values(void) {\n"};
  for (const std::string &Each : Expressions) {
    if (const size_t Odd = Each.find_first_of(";{}#\"\\\r\n"); Odd != std::string::npos)
      throw Error("an expression cannot hold '{}'", Each[Odd]);
    Longer.Text += "(" + Each + ");\n";
  }
  Longer.Text += "}\n";
  const ParsedFile Parsed(Longer, Options);
  if (!Parsed.Errors.empty())
    throw Error("{}", Parsed.Errors.front().Message);
  const clang::Decl &Holder = *Parsed.Declarations.back();
  std::vector<Scalar> Values;
  for (const clang::Stmt *Each : Holder.getBody()->children()) {
    clang::Expr::EvalResult Result;
    if (!llvm::cast<clang::Expr>(Each)->EvaluateAsRValue(Result, Holder.getASTContext()) ||
        !(Result.Val.isInt() || Result.Val.isFloat()))
      throw Error("it is not a constant number");
    Values.push_back(Result.Val.isFloat() ? Scalar(Result.Val.getFloat().convertToDouble())
                     : Result.Val.getInt().isSigned() ? Scalar(Result.Val.getInt().getSExtValue())
                                                      : Scalar(Result.Val.getInt().getZExtValue()));
  }
  if (Values.size() != Expressions.size())
    throw Error("it is not one expression");
  return Values;
}

} // namespace kernlint
