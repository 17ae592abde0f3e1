// The shape of Specific Elements, Events and Select Image: what the program has on the left, with a
// search field; what has been chosen on the right; and a field through which everything is added,
// whether it was picked or typed.
#pragma once

#include "collector/window/background_call.h"
#include "collector/window/candidates.h"
#include "collector/window/chosen_list.h"
#include "common/motif/settings_dialog.h"

namespace pca {

class PickDialog : public SettingsDialog, private Rows {
public:
    // Opens with what is chosen there and not yet applied, and closes that one.
    void takeOverFrom(PickDialog& other);

protected:
    struct Kind {
        const char* dialog;  // in the UIL
        const char* entryLabel;
        ChosenList::Labels chosen;
        bool listsImages = false;
    };

    PickDialog(const Application& application, const Kind& kind, const Measurement& measurement,
               std::function<void()> applied);

    void offer(Candidates& candidates) { candidates_ = &candidates; }  // before it is shown
    // Adds a UIL object beside the search field, or beside Add.
    Widget addTool(const std::string& name) const;
    Widget addToEntry(const std::string& name) const;

    void addsOnReturn(Widget field);

    void narrow();
    void add(const std::string& entry);

    const ProgramListing& listing() const { return listing_; }
    // Waits for `pca elements` with these options.
    ProgramListing ask(const std::vector<std::string>& options) const;

private:
    virtual const std::vector<std::string>& stored() const = 0;
    virtual void keep(const std::vector<std::string>& chosen) = 0;
    // What the entry adds to the chosen list. Throws Error if it is no good.
    virtual std::string checked(const std::string& entry) = 0;

    void load() override;
    void store() override;
    void addFromField();
    void readProgram();
    void takeListing(ProgramListing listing, std::string notice);
    bool takeKey(Widget field, XKeyEvent key);

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return candidates_->rowCount(); }
    std::vector<Cell> cells(std::size_t row) const override;
    std::string notice() const override;
    void rowSelected(std::size_t row) override;
    void rowActivated(std::size_t row) override;
    void rowExpanded(std::size_t row, bool open) override;

    const Application& application_;
    const Measurement& measurement_;
    bool listsImages_;
    Candidates* candidates_ = nullptr;
    ProgramListing listing_;
    std::string notice_;
    BackgroundCall reading_;
    TextField search_;
    TextField entry_;
    std::string pickedEntry_;  // what the field holds unless the user has typed there
    RowView view_;
    ChosenList chosen_;
};

}  // namespace pca
