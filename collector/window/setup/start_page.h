// The start page: a recent measurement, a new one, and the submitted jobs.
#pragma once

#include "collector/window/setup/job_board.h"
#include "collector/window/setup/setup_context.h"
#include "common/motif/question_dialog.h"
#include "common/motif/row_view.h"

namespace pca {

class StartPage : private Rows {
public:
    StartPage(const SetupContext& context, JobBoard& board, std::function<void(const Job&)> load);

    void show();

private:
    const Job* selected() const { return board_.find(selectedKey_); }
    void chooseRecent() { context_.collector.chooseRecent(); }
    void refresh() { board_.refresh(); }
    void load();
    void forget();
    std::string remark() const;

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return shown_.size(); }
    std::vector<Cell> cells(std::size_t row) const override;
    std::string notice() const override {
        return "No jobs. Those that you submit are listed here.";
    }
    Ink paper(std::size_t row) const override;
    void rowSelected(std::size_t row) override;
    void rowActivated(std::size_t) override { load(); }

    const SetupContext& context_;
    JobBoard& board_;
    std::function<void(const Job&)> load_;
    std::vector<Job> shown_;
    std::string selectedKey_;
    QuestionDialog deleteDialog_;
    RowView view_;
};

}  // namespace pca
