// How `merge` tells the parts of one job from those of another.
#pragma once

#include <map>

#include "core/output/format.hpp"
#include "core/system/fingerprint.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

/// The value of each option that changes results, by the option's name.
using Settings = std::map<std::string, std::string>;

/// They come from the table of options, as they take effect: a scoring's default equals that value typed out.
Settings settings_of(const Job& job, const Scoring& scoring);

/// Release 0.1 recorded no settings, only this hash. Parts still carry it, so that a job that was begun with that
/// release can be finished with a later one.
Fingerprint fingerprint_of_release_0_1(const Job& job, const Scoring& scoring);

/// Whether that release's E-values or mapping qualities for the job were wrong, so that its parts must not be mixed
/// with later ones.
bool was_wrong_in_release_0_1(const Job& job, const Scoring& scoring, const Format& format);

}  // namespace pairwave
