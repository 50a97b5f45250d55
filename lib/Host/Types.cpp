#include "kernlint/Host/Types.h"

namespace kernlint {

std::string typeDeclaration(std::string_view Name, const HostCode &Code) {
  for (const size_t At : Code.placesOf(Name)) {
    TokenSpan Whole{At, At + 1};
    const bool Tagged = Code.text(At - 1) == "struct" && Code.text(At + 1) == "{" &&
                        Code.text(At - 2) != "typedef" && Code.Closer[At + 1];
    if (Tagged) {
      Whole = {At - 1, Code.Closer[At + 1] + 1};
    } else if (Code.isWord(At) && Code.text(At + 1) == ";") {
      for (Whole.End = At; Code.text(Whole.First) != "typedef" &&
                           (Code.isWord(Whole.First - 1) || Code.text(Whole.First - 1) == "}");)
        Whole.First = Code.isWord(Whole.First - 1) ? Whole.First - 1 : Code.Opener[Whole.First - 1];
      if (Code.text(Whole.First++) != "typedef")
        continue;
    } else {
      continue;
    }
    std::string Text = "typedef";
    bool Plain = true;
    for (size_t I = Whole.First; I < Whole.End; ++I) {
      const std::string_view Word = Code.text(I);
      Plain &= Word != "(" && Word != ":" && Word != "<" && Word != "*" && Word != "=" &&
               !Code.Tokens[I].InDirective;
      if (Word != "long" || Code.text(I - 1) != "long")
        (Text += ' ') += Word.substr(Word.starts_with("cl_") ? 3 : 0);
    }
    if (Plain)
      return Text + ' ' + std::string(Name) + ';';
  }
  return "";
}

} // namespace kernlint
