// Select Image: which programs and libraries count as the user's own, beyond those that do anyway.
#pragma once

#include "collector/window/pick_dialog.h"
#include "common/motif/file_dialog.h"

namespace pca {

class ImageList : public Candidates {
public:
    void take(const ProgramListing& listing) override;
    std::size_t narrow(const Search& search) override;
    std::string heading() const override;
    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return shown_.size(); }
    std::vector<Cell> cells(std::size_t row) const override;
    std::string entryOf(std::size_t row) const override { return shown_.at(row).path; }

private:
    std::vector<ListedImage> all_;
    std::vector<ListedImage> shown_;
};

class ImageDialog : public PickDialog {
public:
    ImageDialog(const Application& application, Measurement& measurement,
                std::function<void()> applied);

private:
    const std::vector<std::string>& stored() const override { return measurement_.options.images; }
    void keep(const std::vector<std::string>& chosen) override;
    std::string checked(const std::string& path) override;
    void browse() { browser_.show(measurement_.application.directory); }

    Measurement& measurement_;
    ImageList list_;
    FileDialog browser_;
};

}  // namespace pca
