// The traffic of images. The lanes do not follow coordinates, so x is taken to go with a
// work-item's first id and y with its second. A driver lays pixels out in tiles, and a granule may
// span several rows: then a warp that lies along one row uses only a part of each.
#include "Parts.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

using namespace llvm;

bool isZero(const Value *Index) {
  return isa<ConstantInt>(Index) && cast<ConstantInt>(Index)->isZero();
}

bool isFirstChannel(const User *Reader) {
  return isa<ExtractElementInst>(Reader) && isZero(Reader->getOperand(1));
}

/// A pixel that is written as one number, alone or in every channel, or of which only that is read.
bool usesOneChannel(const AccessSite &Site) {
  if (Site.Kind == AccessKind::Load)
    return all_of(Site.At->users(), isFirstChannel);
  const auto &Call = cast<CallBase>(*Site.At);
  const Value *Pixel = Call.getArgOperand(Call.arg_size() - 1);
  if (const auto *Spread = dyn_cast<ShuffleVectorInst>(Pixel))
    return Spread->isZeroEltSplat();
  for (; const auto *Insert = dyn_cast<InsertElementInst>(Pixel); Pixel = Insert->getOperand(0))
    if (!isa<Constant>(Insert->getOperand(1)) && !isZero(Insert->getOperand(2)))
      return false;
  return isa<Constant>(Pixel) && !isa<Constant>(Call.getArgOperand(Call.arg_size() - 1));
}

bool hasRows(const AccessSite &Site) {
  const auto &Call = cast<CallBase>(*Site.At);
  return any_of(drop_end(Call.args(), Site.Kind == AccessKind::Load ? 0 : 1),
                [](const Value *Each) { return Each->getType()->isVectorTy(); });
}

/// The bytes of the granules under so many neighbouring work-items, over the bytes of their pixels.
double overfetch(double Items, double Across, double PixelBytes, double Rows,
                 const Profile &Target) {
  Across = std::min(Across, Items);
  const double Granules = std::ceil(Across * PixelBytes * Rows / Target.GranuleBytes) *
                          std::ceil(Items / Across / Rows);
  return std::max(1.0, Granules * Target.GranuleBytes / (Items * PixelBytes));
}

struct ImageUse {
  double Visits = 0;
  bool OneChannel = true;
};

} // namespace

void addImageTraffic(Workload &Work, const Observed &In) {
  const KernelModel &Model = In.Model;
  const Profile &Target = Model.Target;
  std::vector<ImageUse> Uses(Work.Buffers.size());
  // Unless its size is given, an image has a pixel for each work-item, or as many as any is written
  // with.
  double UsualPixels = Work.items();
  for (const AccessSite &Site : Model.Sites.Accesses) {
    if (Site.How != AccessSite::Via::Image)
      continue;
    const double Visits = Work.Blocks[Site.Block].Runs.Items;
    Uses[Site.Object].Visits += Visits;
    Uses[Site.Object].OneChannel &= usesOneChannel(Site);
    if (Site.Kind == AccessKind::Store)
      UsualPixels = std::max(UsualPixels, Uses[Site.Object].Visits);
  }
  for (const auto [Site, Access] : zip(Model.Sites.Accesses, Work.Accesses)) {
    if (Site.How != AccessSite::Via::Image)
      continue;
    const Executions &Runs = Work.Blocks[Site.Block].Runs;
    const ImageUse &Used = Uses[Site.Object];
    const auto Given = In.Options.Images.find(Model.Sites.Objects[Site.Object].Described.Name);
    const bool Known = Given != In.Options.Images.end();
    const double Pixels = Known ? static_cast<double>(Given->second.Pixels.count()) : UsualPixels;
    const double PixelBytes =
        (Known ? Given->second.PixelBytes : std::nullopt)
            .value_or(Used.OneChannel ? Site.Shape.ElementBytes : Site.Shape.bytes());
    const auto Overfetch = [&](double Items) {
      return overfetch(Items, static_cast<double>(In.Setting.Run.Local[0]), PixelBytes,
                       hasRows(Site) ? Target.ImageGranuleRows : 1, Target);
    };
    const double Bytes = Runs.Items * PixelBytes;
    const double OfGroup = Overfetch(Work.GroupSize);
    const double Fresh = OfGroup * Bytes / std::max(1.0, Used.Visits / Pixels);
    Access.Issued = denseTraffic(
        Runs.Warps, Bytes * Overfetch(std::min<double>(Work.GroupSize, Target.Lanes)), Target);
    Access.LaneBytes = PixelBytes;
    setFresh(Access, Fresh, Target);
    // A granule that two groups each write half of goes to memory twice.
    Work.Buffers[Site.Object] = {Pixels * PixelBytes, Pixels * PixelBytes * OfGroup};
  }
}

} // namespace kernlint
