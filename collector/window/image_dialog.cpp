#include "collector/window/image_dialog.h"

#include <algorithm>
#include <filesystem>

#include "common/base/error.h"
#include "common/base/printable.h"
#include "common/motif/callback.h"

namespace pca {

namespace fs = std::filesystem;

void ImageList::take(const ProgramListing& listing) {
    all_ = listing.images;
    shown_.clear();
}

std::size_t ImageList::narrow(const Search& search) {
    shown_ = all_;
    std::erase_if(shown_, [&](const ListedImage& image) { return !search.finds(image.path); });
    return 0;
}

std::string ImageList::heading() const {
    return countedHeading("The Program's Images", shown_.size(), all_.size());
}

std::vector<ColumnFormat> ImageList::columns() const {
    return {{.title = "Image", .stretch = 1}, {.title = "Kind"}, {.title = "State"}};
}

std::vector<Cell> ImageList::cells(std::size_t row) const {
    const ListedImage& image = shown_.at(row);
    const char* state = image.own        ? "own already"
                        : image.hasLines ? "can be added"
                                         : "has no lines";
    return {{fs::path(image.path).filename(), image.hasLines ? Ink::text : Ink::faintText},
            {image.kind, Ink::faintText},
            {state, Ink::faintText}};
}

ImageDialog::ImageDialog(const Application& application, Measurement& measurement,
                         std::function<void()> applied)
    : PickDialog(application,
                 {.dialog = "imageDialog",
                  .entryLabel = "Image",
                  .chosen = {"Added Images", "Image", "None. Own images need not be added."},
                  .listsImages = true},
                 measurement, std::move(applied)),
      measurement_(measurement),
      browser_(application, "imageFileDialog", [this](const std::string& path) { add(path); }) {
    offer(list_);
    addCallback<&ImageDialog::browse>(addToEntry("browseImage"), activated, *this);
}

void ImageDialog::keep(const std::vector<std::string>& chosen) {
    measurement_.options.images = chosen;
}

std::string ImageDialog::checked(const std::string& path) {
    const std::vector<ListedImage> images = ask({"--images", "--image", path}).images;
    std::string real = fs::canonical(fs::path(measurement_.application.directory) / path);
    const auto image = std::ranges::find(images, printable(real), &ListedImage::path);
    if (image == images.end() || !image->hasLines) {
        throw Error(path +
                    " has no line information, so there is nothing to count in it. Build it with "
                    "-g, or install its debug package. Its time is measured as it is.");
    }
    return real;
}

}  // namespace pca
