// fmt's implementation, compiled once. Debian has only the shared library, and kernlint must stand
// alone; in header-only mode, each file that formats takes seconds longer to build.
#ifndef FMT_HEADER_ONLY
#include <fmt/format-inl.h>

namespace fmt {

// The templates that <fmt/format.h> declares and leaves to the library.
template detail::dragonbox::decimal_fp<float> detail::dragonbox::to_decimal(float) noexcept;
template detail::dragonbox::decimal_fp<double> detail::dragonbox::to_decimal(double) noexcept;
template detail::thousands_sep_result<char> detail::thousands_sep_impl(detail::locale_ref);
template char detail::decimal_point_impl(detail::locale_ref);

} // namespace fmt
#endif
