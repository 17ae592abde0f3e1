#include "analyzer/window/pick_list.h"

#include <Xm/List.h>

#include <algorithm>

#include "common/base/printable.h"
#include "common/motif/widgets.h"

namespace pca {

void PickList::fill(const std::vector<std::string>& items, const std::vector<std::size_t>& picked) {
    std::vector<CompoundString> owned;
    std::vector<XmString> strings;
    for (const std::string& item : items) {
        strings.push_back(owned.emplace_back(compound(printable(item))).get());
    }
    XmListDeleteAllItems(list_);
    XmListAddItemsUnselected(list_, strings.data(), static_cast<int>(strings.size()), 0);
    if (picked.empty()) return;
    std::vector<int> positions;
    for (const std::size_t index : picked) positions.push_back(static_cast<int>(index) + 1);
    XtVaSetValues(list_, XmNselectedPositions, positions.data(), XmNselectedPositionCount,
                  positions.size(), nullptr);
    XmListSetKbdItemPos(list_, positions.front());
    if (positions.front() > resource<int>(list_, XmNvisibleItemCount)) {
        XmListSetBottomPos(list_, positions.front());
    }
}

std::vector<std::size_t> PickList::picked() const {
    const int* positions = resource<int*>(list_, XmNselectedPositions);
    std::vector<std::size_t> indexes;
    for (int i = 0; i < resource<int>(list_, XmNselectedPositionCount); ++i) {
        indexes.push_back(positions[i] - 1);
    }
    std::ranges::sort(indexes);
    return indexes;
}

}  // namespace pca
