#include "collector/window/setup/row_tooltip.h"

#include <X11/Shell.h>
#include <Xm/Label.h>

#include "common/motif/callback.h"

namespace pca {

RowTooltip::RowTooltip(const RowView& view, std::function<std::string(std::size_t)> textFor)
    : view_(view),
      textFor_(std::move(textFor)),
      shell_(XtVaCreatePopupShell("tooltipShell", overrideShellWidgetClass, view.widget(),
                                  XmNallowShellResize, True, nullptr)),
      label_(XtVaCreateManagedWidget("tooltip", xmLabelWidgetClass, shell_, XmNalignment,
                                     XmALIGNMENT_BEGINNING, nullptr)) {
    addEventHandler<&RowTooltip::follow>(
        view.widget(), PointerMotionMask | LeaveWindowMask | ButtonPressMask | KeyPressMask, *this);
}

void RowTooltip::follow(const XEvent& event) {
    const XMotionEvent& pointer = event.xmotion;
    std::optional<std::size_t> row;
    Box icon;
    if (event.type == MotionNotify) {
        const std::vector<RowView::ShownRow> shown = view_.shownRows();
        for (std::size_t at = 0; at < shown.size(); ++at) {
            const Box& box = shown[at].box;
            if (pointer.y < box.y || pointer.y >= box.bottom() || pointer.x > 2 * box.height)
                continue;
            row = view_.firstInSight() + at;
            icon = box;
        }
    }
    if (row == row_) return;
    row_ = row;
    XtPopdown(shell_);
    const std::string text = row ? textFor_(*row) : "";
    if (text.empty()) return;
    setLabel(label_, text);
    XtVaSetValues(shell_, XmNx, pointer.x_root - pointer.x + 2 * icon.height + 2, XmNy,
                  pointer.y_root - pointer.y + icon.bottom(), nullptr);
    XtPopup(shell_, XtGrabNone);
}

}  // namespace pca
