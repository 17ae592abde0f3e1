// An XmList in which several items can be chosen.
#pragma once

#include <Xm/Xm.h>

#include <string>
#include <vector>

namespace pca {

class PickList {
public:
    explicit PickList(Widget list) : list_(list) {}

    Widget widget() const { return list_; }
    void fill(const std::vector<std::string>& items, const std::vector<std::size_t>& picked = {});
    std::vector<std::size_t> picked() const;  // ascending, from 0

private:
    Widget list_;
};

}  // namespace pca
