#include "Listings.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Model/Profile.h"
#include "kernlint/Report/Terminal.h"
#include "kernlint/Rules/Rule.h"

#include <fmt/format.h>

#include <array>

namespace kernlint {

std::string listRules() {
  Table Rows;
  Rows.add({"rule", "group", "targets", "finds"});
  for (const Rule &Each : allRules())
    Rows.add({std::string(Each.Id), toString(Each.Does.Group),
              std::array{"all", "GPU, CPU", "FPGA",
                         "FPGA, or by id"}[static_cast<size_t>(Each.Does.When)],
              std::string(Each.summary())});
  return Rows.render("");
}

std::string listTargets() {
  Table Rows("llrrrrrrr");
  Rows.add({"target", "device", "lanes", "GB/s", "measured", "published", "fitted", "guessed",
            "ranking"});
  for (const std::string &Name : builtinTargets()) {
    const Profile Target = loadProfile(Name);
    std::array<int, 4> Figures = {};
    for (const auto &Entry : Target.Sources)
      ++Figures[static_cast<size_t>(Entry.second)];
    Rows.add({Name, Target.Description, fmt::to_string(Target.Lanes),
              fmt::to_string(Target.BandwidthGbS), fmt::to_string(Figures[0]),
              fmt::to_string(Figures[1]), fmt::to_string(Figures[3]), fmt::to_string(Figures[2]),
              Target.Checked.Ranking == 0 ? "unchecked"
                                          : fmt::format("{:.2f}", Target.Checked.Ranking)});
  }
  return Rows.render("");
}

std::string tabulate(const std::vector<Device> &Devices) {
  if (Devices.empty())
    throw Error("{}", NoDevice);
  Table Rows("r");
  Rows.add({"", "device", "platform", "memory", "evidence"});
  for (const Device &Each : Devices)
    Rows.add({fmt::to_string(Rows.rows() - 1), Each.Info.Name, Each.Info.Platform,
              byteSize(static_cast<double>(Each.Info.MemoryBytes)),
              Each.Info.IsGpu ? "trace and time" : "trace"});
  return Rows.render("");
}

} // namespace kernlint
