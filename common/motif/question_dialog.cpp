#include "common/motif/question_dialog.h"

#include "common/motif/callback.h"

namespace pca {

void QuestionDialog::ask(const std::string& question, std::function<void()> agreed) {
    if (!dialog_) {
        dialog_ = application_.fetch(name_, application_.shell());
        addCallback<&QuestionDialog::agree>(dialog_, accepted, *this);
    }
    agreed_ = std::move(agreed);
    showMessage(dialog_, question);
}

}  // namespace pca
