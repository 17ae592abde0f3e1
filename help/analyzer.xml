<?xml version="1.0" encoding="UTF-8"?>
<help>
  <topic id="analyzer" title="The Analyzer Window" widgets="analyzerWindow"
         see="reading-time question viewpoint histogram annotated-source call-tree zoom-in chart-keys">
    <p>The Analyzer shows a datafile as charts. The menus at the top say what is shown: the question,
      what the rows are, what is added up, in which order, and from which runs.</p>
    <p>The four buttons below them show that data as a histogram, a table, annotated source or a call
      tree. They share one selection, so you can pick a routine in one and see it in another. Back
      undoes any step.</p>
    <pre>pca-analyzer [--question NAME] [--run RUN] [FILE]...</pre>
  </topic>
  <topic id="analyzer-file-menu" title="The Analyzer's File Menu" widgets="analyzerFileMenu"
         see="open reload open-collector exit">
    <p>Opens a datafile, reads it again, or starts the Collector. The Analyzer never changes a
      datafile.</p>
  </topic>
  <topic id="view-menu" title="The View Menu" widgets="viewMenu chartKinds"
         see="histogram table annotated-source call-tree">
    <p>Shows the same data as another kind of chart, as the buttons above the chart do. Ctrl+1 to Ctrl+4
      are the shortcuts.</p>
  </topic>
  <topic id="go-menu" title="The Go Menu" widgets="goMenu" see="back forward zoom-in zoom-out">
    <p>Moves between charts: into the selected row and out of it, and along the steps that you have
      taken.</p>
  </topic>
  <topic id="open" title="Open" widgets="openItem openDialog" see="datafile choosing-runs">
    <p>Shows the newest run of another datafile in place of this one. To have several datafiles open
      together, name them all when you start the Analyzer:</p>
    <pre>pca-analyzer monday.pca tuesday.pca</pre>
  </topic>
  <topic id="reload" title="Reload" widgets="reloadItem" see="choosing-runs incomplete-data">
    <p>Reads the datafile again, for the runs that were added since it was opened and for more of one
      that is still being collected. The chart keeps its settings.</p>
  </topic>
  <topic id="open-collector" title="Starting the Collector" widgets="collectorItem"
         see="collector reload">
    <p>Opens the Collector window, set to append to the datafile that is open here.</p>
  </topic>

  <topic id="viewpoint" title="Viewpoint" widgets="viewpoint"
         see="by-routine by-line by-module by-image by-caller by-thread by-process by-task by-run
              by-time by-event by-codepath by-branch by-state by-service by-activity">
    <p>What the rows of the histogram or the table are. The same total can be divided by place in the
      program, by who spent it, or by when. A zoom stays in force, so after zooming in on a thread you
      can see that thread's lines or system calls.</p>
    <p>The menu is greyed out for source, whose rows are lines, and for the call tree, whose rows are
      routines.</p>
  </topic>
  <topic id="metric" title="Metric" widgets="metric"
         see="metric-time metric-user ask-system-time metric-count metric-instructions metric-calls points">
    <p>What is added up for each row. Process time can be narrowed to user time or system time. The
      menu has the metrics of the question's data; for those of other data, choose another question.</p>
  </topic>
  <topic id="sort" title="Sort" widgets="sort"
         see="sort-automatic sort-value sort-inclusive sort-name sort-none">
    <p>The order of the rows. It changes no number. Source is always in the order of its lines.</p>
  </topic>
  <topic id="sort-automatic" title="Sorting Automatically" widgets="sort_automatic" see="sort">
    <p>The largest value first, but with the rows of idle threads last, so that they do not bury the
      busy ones. Spans of time stay in their own order.</p>
  </topic>
  <topic id="sort-value" title="Sorting by Value" widgets="sort_value" see="sort">
    <p>Strictly the largest value first. A routine's value leaves out the routines that it calls, so
      the top row is where the time itself was spent.</p>
  </topic>
  <topic id="sort-inclusive" title="Sorting by Inclusive Value" widgets="sort_inclusive"
         see="sort inclusive-time">
    <p>The largest first, counting everything that a routine calls. The main program comes at the top.
      Read down to the first routine that takes more than you think it should.</p>
  </topic>
  <topic id="sort-name" title="Sorting by Name" widgets="sort_name" see="sort">
    <p>In the order of the names. Use it to find a routine that you know, or to keep the routines of
      one class or package together.</p>
  </topic>
  <topic id="sort-none" title="Not Sorting" widgets="sort_none" see="sort">
    <p>Leaves the rows in their own order, whatever their values. Use it for runs, threads or spans of
      time, whose order means something.</p>
  </topic>
  <topic id="choosing-runs" title="Runs" widgets="runs runs_*" see="by-run reload collection-name">
    <p>Which run the chart shows; at first, the newest. All runs adds them together, which narrows the
      sampling error if they did the same work. A run is greyed out if it lacks the question's
      data.</p>
    <p>Coverage starts with Current builds: all runs but those of a program that was rebuilt since.</p>
  </topic>

  <topic id="histogram" title="Histogram" widgets="histogram histogramItem"
         see="reading-time viewpoint table annotated-source chart-keys">
    <p>A bar for each row, so that the few that matter stand out. Grey bars are the time of idle
      threads.</p>
    <p>Double-click on a routine or a line to see its source, or on any other row to see what it is
      made of.</p>
  </topic>
  <topic id="table" title="Table" widgets="table tableItem"
         see="sampling-error inclusive-time histogram">
    <p>The rows of the histogram with all their numbers: the value, its share of the total, the range
      in which the true share lies, and for routines the inclusive value. Look here before you trust a
      small difference.</p>
  </topic>
  <topic id="annotated-source" title="Source" widgets="source sourceItem"
         see="preparing incomplete-data reading-time coverage-marks">
    <p>The text of the selected routine or module, with each line's amount and a bar in the margin. It
      opens on the hottest line, whose bar is orange; from the call tree, on the line that costs most
      with its calls. If the selection has no source, as a system
      library's routine has none, the module with the hottest line is shown.</p>
    <p>The program must have been built with -g, and its source files must still be where they were
      then. The Left and Right keys scroll long lines.</p>
  </topic>
  <topic id="call-tree" title="Call Tree" widgets="tree treeItem"
         see="inclusive-time by-caller chart-keys">
    <p>Each routine under the one that called it, with the time of all that happened below it. A routine
      that is called from several places has a row for each. At first the hottest path is open, and so
      is the way to the selected routine.</p>
    <p>Click on a triangle to open or close a row, or use the Right and Left keys. Double-click on a
      row to see its source.</p>
    <p>Execution counts and coverage have no tree. For one with exact counts, collect a question of
      Dynamic Calls.</p>
  </topic>
  <topic id="chart-keys" title="Moving in a Chart" widgets="chart"
         see="histogram table annotated-source call-tree zoom-in">
    <item>A click selects a row. So do Up, Down, Page Up, Page Down, Home and End.</item>
    <item>Return or a double click opens the row: the source of a routine or a line, and the parts of
      anything else.</item>
    <item>Right and Left open and close a row of the call tree, and scroll source sideways.</item>
    <item>The wheel scrolls, and with Shift it scrolls sideways.</item>
    <p>The selection is kept when you change to another kind of chart.</p>
  </topic>
  <topic id="chart-heading" title="A Chart's Heading" widgets="chartTitle chartNotes"
         see="by-state sampling-error">
    <p>Says what is shown, its total, and how many samples lie behind it. Below that are the runs, any
      zoom that is in force, and how the time divides into running, waiting for a processor and
      blocked.</p>
  </topic>

  <topic id="zoom-in" title="Zoom In" widgets="zoomIn zoomInItem" see="zoom-out back viewpoint">
    <p>Shows what the selected row is made of: the modules of an image, the routines of a module, the
      lines of a routine, and with counts or coverage the codepaths of a line. For any other row, such as
      a thread or a state, it shows the routines. The rest of the data is left out, as the heading says, until you go back or choose a question.</p>
  </topic>
  <topic id="zoom-out" title="Zoom Out" widgets="zoomOut zoomOutItem" see="zoom-in back">
    <p>Goes to the next coarser rows, from lines to routines to modules to images, and brings back the
      other routines, modules or images. A zoom into a thread or a state stays; Back undoes that.</p>
  </topic>
  <topic id="back" title="Back" widgets="back backItem" see="forward">
    <p>Returns to the previous chart, with its selection. Every change of question, viewpoint, metric,
      order, run, zoom or kind of chart is a step, so you can try anything.</p>
  </topic>
  <topic id="forward" title="Forward" widgets="forward forwardItem" see="back">
    <p>Takes again a step that Back undid. Going to and fro is a quick way to compare two charts. Any
      new step discards those that lay ahead.</p>
  </topic>
</help>
