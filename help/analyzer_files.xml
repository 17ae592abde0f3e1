<?xml version="1.0" encoding="UTF-8"?>
<help>
  <topic id="analyzer-file-menu" title="The Analyzer's File Menu" widgets="analyzerFileMenu"
         see="open runs-dialog comparing merge-into importing save-chart export-data open-collector">
    <p>Opens, compares and merges datafiles, imports from Score-P, renames and removes runs, saves the chart, and writes the
      data for other tools.</p>
  </topic>
  <topic id="open" title="Open" widgets="openItem openDialog recentMenu recent_*"
         see="datafile open-alongside">
    <p>Shows the newest run of another datafile in place of this one. Back returns. Open Recent has
      the datafiles that either window has lately used.</p>
  </topic>
  <topic id="open-alongside" title="Open Alongside" widgets="addItem addDialog"
         see="open merge-into comparing">
    <p>Opens one more datafile, so that the runs of all can be chosen and added together. At first the
      chart has the newest run of each. To see how two differ, compare them instead.</p>
  </topic>
  <topic id="reload" title="Reload" widgets="reloadItem" see="choosing-runs incomplete-data">
    <p>Reads the datafiles, pca.xml and the source again at once. The Analyzer does so by itself
      within a moment of a change, but less often while that takes long.</p>
  </topic>
  <topic id="open-collector" title="Starting the Collector" widgets="collectorItem"
         see="collector comparing">
    <p>Opens the Collector window, ready to repeat the newest run of this datafile and to append to
      it. The new run appears here by itself.</p>
  </topic>
  <topic id="choosing-runs" title="Runs" widgets="runs runs_*"
         see="runs-dialog comparing by-run collection-name">
    <p>Which run the chart shows. Until you choose one it is the newest, also when a newer one
      arrives. All runs adds them together, which narrows the sampling error if they did the same
      work. A run is greyed out if it lacks the question's data.</p>
    <p>Coverage starts with Current builds: all runs but those of a program that was rebuilt since.
      Choose lists every run.</p>
  </topic>
  <topic id="runs-dialog" title="The List of Runs" widgets="runsItem runsDialog allRuns"
         see="rename-run remove-runs comparing">
    <p>Every run, the newest first, with its number, name, start, wall time, queries, state and
      command. OK shows the chosen ones, added together. Hold Ctrl or Shift to choose several; from
      the keyboard, Shift with Up and Down, or Shift+F8 and then the space bar.</p>
  </topic>
  <topic id="rename-run" title="Renaming a Run" widgets="newRunName renameRun" see="runs-dialog">
    <p>Gives the chosen run this name, in the datafile and at once. A name such as "before" makes the
      run easy to find, and --run takes it too. It is safe while a collector writes to the file.</p>
  </topic>
  <topic id="remove-runs" title="Removing Runs" widgets="removeRuns removeRunsDialog"
         see="runs-dialog merge-into">
    <p>Takes the chosen runs out of the datafile for good. The others keep their numbers. The file
      does not shrink; merge it into a new one for that.</p>
  </topic>
  <topic id="comparing" title="Comparing Runs"
         widgets="baseline baseline_* baselineItem baselineDialog compareWithRuns"
         see="choosing-runs next-spot sampling-error">
    <p>To see what a change did, collect a run before it and one after, and choose the earlier under
      "versus". The histogram, table, source, call tree, callers and flame graph then show both and
      their difference. Routines are matched by name, so the builds may differ.</p>
    <p>A blue bar is less than before, and an orange one more. A grey row lies within the sampling
      error and may be chance: collect longer, or more runs, before you believe it.</p>
    <p>Datafile compares with another file. For the mean of several runs, choose them in File > Runs
      and press Compare with These. None ends the comparison.</p>
  </topic>
  <topic id="merge-into" title="Merge Into" widgets="mergeItem mergeDialog"
         see="merging open-alongside">
    <p>Appends the runs of the open datafiles to another, which is made if need be, and opens that.
      Runs that it has already are not doubled, and the open files stay as they are.</p>
  </topic>
  <topic id="save-chart" title="Save Chart" widgets="saveChartMenu save_* saveChartDialog"
         see="export-data command">
    <p>Writes the chart with its heading: SVG for a web page, PNG for a message, PDF for print, or CSV
      for a spreadsheet. A picture of the list of calls starts at the first row in sight; its CSV has
      every call.</p>
  </topic>
  <topic id="export-data" title="Export" widgets="exportMenu export_* exportDialog"
         see="exporting save-chart">
    <p>Writes the data for another tool, with the chart's runs, metric and filters. The formats for
      coverage are greyed out until a run has coverage.</p>
  </topic>
  <topic id="source-menu" title="The Source Menu" widgets="sourceMenu"
         see="open-in-editor locate-source accept-code clear-anc">
    <p>Acts on the source of the selection: opens it in your editor, finds it if it has moved, or
      excuses it from testing.</p>
  </topic>
  <topic id="open-in-editor" title="Open in Editor" widgets="editor editorItem"
         see="annotated-source comparing">
    <p>Opens the selected line, or a routine's hottest, in the editor that VISUAL or EDITOR names, in
      a terminal if it needs one. With neither, the desktop chooses. For any other way, set PCA_EDITOR
      before you start the Analyzer; %f is the file and %l the line.</p>
    <pre>export PCA_EDITOR='idea --line %l %f'</pre>
  </topic>
  <topic id="locate-source" title="Locating Moved Source" widgets="locate locateItem locateDialog"
         see="project-file annotated-source">
    <p>If the source is no longer where it was built, show where this one file is now. The rest of the
      tree that moved with it is then found too. The mapping is kept in pca.xml, so the pca command
      uses it as well.</p>
  </topic>
  <topic id="accept-code" title="Accepting Code as Not Covered" widgets="accept acceptItem ancDialog"
         see="anc-extent anc-reason clear-anc accepting">
    <p>Marks the selected gap ANC: no test need run it, so it no longer counts against coverage. The
      entry goes into the pca.xml of the directory that the Analyzer was started in, or the nearest
      above, and follows the code through edits.</p>
  </topic>
  <topic id="anc-extent" title="How Much to Accept" widgets="ancExtent ancExtent_*" see="accept-code">
    <p>The lines around the selection that never ran, or just that line, or its routine or module.
      Accept no more than the reason covers: an entry for a whole module also excuses whatever is
      added to it later.</p>
  </topic>
  <topic id="anc-reason" title="The Reason" widgets="ancReason" see="accept-code">
    <p>Why no test need run this code, for whoever reviews it: "only when the disk is full". It is
      required, and appears below the chart when the line is selected.</p>
  </topic>
  <topic id="clear-anc" title="Clear ANC" widgets="unaccept unacceptItem unacceptDialog"
         see="accept-code accepting">
    <p>Removes the entry that accepts the selected line from pca.xml, so that all its code counts as
      not covered again. What an LCOV_EXCL comment accepts must be changed in the source.</p>
  </topic>
</help>
