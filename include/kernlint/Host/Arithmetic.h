// Integer expressions, as an #if or a host writes them.
#pragma once

#include "kernlint/Host/Tokens.h"

#include <functional>
#include <optional>
#include <span>

namespace kernlint {

using MaybeInteger = std::optional<int64_t>;

/// The tokens' texts, with operators such as && in one piece.
std::vector<std::string_view> wordsOf(std::span<const HostToken> Tokens);

/// A literal, with any suffix.
MaybeInteger integerIn(std::string_view Word);

/// Casts and conversions to text are looked through. `ValueOf` gets each name as a view into
/// `Words`. Where `Undecided` is given, a ?: takes it for a condition that is not known.
MaybeInteger evaluate(std::span<const std::string_view> Words,
                      const std::function<MaybeInteger(std::string_view)> &ValueOf,
                      std::optional<bool> Undecided = {});

} // namespace kernlint
