// A question that is answered with a button or Cancel, made when it is first asked.
#pragma once

#include <functional>
#include <string>

#include "common/motif/application.h"

namespace pca {

class QuestionDialog {
public:
    // `name` is that of an XmQuestionDialog in the UIL, which gives its title and its OK label.
    QuestionDialog(const Application& application, std::string name)
        : application_(application), name_(std::move(name)) {}
    QuestionDialog(const QuestionDialog&) = delete;
    QuestionDialog& operator=(const QuestionDialog&) = delete;

    void ask(const std::string& question, std::function<void()> agreed);

private:
    void agree() { agreed_(); }

    const Application& application_;
    std::string name_;
    Widget dialog_ = nullptr;
    std::function<void()> agreed_;
};

}  // namespace pca
