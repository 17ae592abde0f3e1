#include "analyzer/window/save_menu.h"

#include <Xm/PushB.h>

#include <filesystem>

#include "analyzer/draw/image.h"
#include "analyzer/export/listed_calls.h"
#include "common/base/error.h"
#include "common/catalog/row_named.h"
#include "common/motif/callback.h"

namespace pca {
namespace {

constexpr std::size_t mostCallsInPicture = 500;

// An entry of these menus is named MENU_FORMAT.
const ExportFormat& formatOf(Widget entry) {
    const std::string name = XtName(entry);
    return rowNamed(exportFormats(), name.substr(name.find('_') + 1), "format");
}

// The window goes on reading its own list, so this makes another.
std::string bytesOfList(const Model& model, const Request& request, std::size_t first,
                        const ExportFormat& format) {
    CallList list(model, request);
    std::string bytes;
    if (format.name == "csv") {
        writeCsv(list, list.size(), [&](std::string_view text) {
            Progress::step(0, 0);
            bytes += text;
        });
        return bytes;
    }
    return format.show(partOf(list, first, mostCallsInPicture), {});
}

// Of the chart's request, what says which data it is.
Request requestForExport(const Request& shown, const ExportFormat& format) {
    Request request;
    request.includes = shown.includes;
    request.excludes = shown.excludes;
    if (!format.query.empty() && format.query != shown.query) return request;
    request.runs = shown.runs;
    request.query = shown.query;
    request.filters = shown.filters;
    if (format.query.empty()) request.metrics = {shown.metrics.at(0)};
    request.charge = shown.charge;
    request.up = shown.up;
    return request;
}

}  // namespace

SaveMenu::SaveMenu(const Application& application, Widget window, Exploration& exploration,
                   ChartPanel& chartPanel)
    : window_(window),
      exploration_(exploration),
      chartPanel_(chartPanel),
      saveDialog_(application, "saveChartDialog", [this](auto& path) { saveChart(path); }),
      exportDialog_(application, "exportDialog", [this](auto& path) { exportData(path); }) {
    for (const ExportFormat& format : exportFormats()) {
        const bool isOfChart = format.show != nullptr;
        const std::string name(format.name);
        XtVaCreateManagedWidget(
            ((isOfChart ? "save_" : "export_") + name).c_str(), xmPushButtonWidgetClass,
            child(window, isOfChart ? "saveChartPane" : "exportPane"), XmNlabelString,
            compound(name + ": " + std::string(format.description)).get(), nullptr);
    }
    for (const char* name : {"saveChartPane", "exportPane"}) {
        addCallback<&SaveMenu::browse>(child(window, name), entryChosen, *this);
    }
    exploration.listenToRequest([this] { showItems(); });
}

void SaveMenu::showItems() {
    setSensitive(window_, {"saveChartMenu", "exportMenu"}, exploration_.chart() != nullptr);
    for (Widget entry : childrenOf(child(window_, "exportPane"))) {
        const ExportFormat& format = formatOf(entry);
        XtSetSensitive(entry, format.query.empty() || hasData(exploration_.model(), format.query));
    }
}

void SaveMenu::browse(const XmRowColumnCallbackStruct& entry) {
    const std::string stem = std::filesystem::path(exploration_.step().paths.at(0)).stem();
    const ExportFormat& format = formatOf(entry.widget);
    const std::string ending = "." + std::string(format.name);
    if (format.show == nullptr) {
        exportFormat_ = &format;
        return exportDialog_.showToSave("", stem + ending);
    }
    chartFormat_ = &format;
    saveDialog_.showToSave("", stem + "-" + infoOf(exploration_.step().view()).name + ending);
}

void SaveMenu::saveChart(const std::string& path) {
    if (!exploration_.chart()) throw Error("There is no chart to save.");
    const Viewing viewing = chartPanel_.picture() ? chartPanel_.picture()->viewing() : Viewing();
    const auto save = [this, answer = exploration_.answer(), path, format = chartFormat_, viewing,
                       top = chartPanel_.topRow()] {
        const std::string bytes =
            answer.calls ? bytesOfList(*answer.model(), answer.chart->request, top, *format)
                         : format->show(*answer.chart, viewing);
        Progress::step(1, 1);
        saveExport(path, bytes);
        return [this, path] { exploration_.tell("Saved " + nearPath(path)); };
    };
    exploration_.perform("Saving " + nearPath(path), save);
}

void SaveMenu::exportData(const std::string& path) {
    const ExportFormat& format = *exportFormat_;
    const auto save = [this, &format, path, opened = exploration_.answer().sources.shown,
                       request = requestForExport(exploration_.step().request, format)] {
        const Exported exported = exportAs(format, opened->model, request);
        Progress::step(1, 1);
        saveExport(path, exported.bytes);
        return [this, path, warnings = exported.warnings] {
            std::string text = "Saved " + nearPath(path);
            exploration_.tell(text);
            for (const std::string& warning : warnings) text += "\n" + warning;
            if (!warnings.empty()) showWarning(window_, text);
        };
    };
    exploration_.perform("Exporting " + nearPath(path), save);
}

}  // namespace pca
