<?xml version="1.0" encoding="UTF-8"?>
<help>
  <topic id="collector" title="The Collector Window" widgets="collectorWindow"
         see="collecting-time program datafile question collect-toggles options-menu start analyze
              recent keyboard">
    <p>The Collector runs a program and appends the measurements to a datafile. Work from the top
      down: say what to run, choose a question, press Start Collection, and then Analyze. Only the
      Program field must be filled in.</p>
    <p>The lower half is the program's terminal, with its output and a field for its input. The last
      line is the command that collects the same run without a window.</p>
    <pre>pca-collector [-o FILE] [--question NAME] [-- PROGRAM [ARG]...]</pre>
  </topic>
  <topic id="collector-file-menu" title="The Collector's File Menu" widgets="collectorFileMenu"
         see="new-datafile open-datafile select-application select-image recent analyze exit">
    <p>Chooses the datafile, the program and its libraries by browsing, brings back the settings of an
      earlier measurement, and opens the Analyzer on what has been collected.</p>
  </topic>
  <topic id="options-menu" title="The Options Menu" widgets="optionsMenu"
         see="collection-name counting-range coverage-range interval events run-control setup">
    <p>Settings for the runs that you start from now on: what they are called, how much is counted, how
      often samples are taken, and how a run is divided into phases. The defaults suit most programs.</p>
  </topic>
  <topic id="run-menu" title="The Run Menu" widgets="runMenu" see="start pausing stop">
    <p>Starts, pauses and stops a collection, as the buttons do. Ctrl+R, Ctrl+U and Ctrl+T do so from
      anywhere in the window.</p>
  </topic>

  <topic id="program" title="Program" widgets="program programLabel"
         see="select-application arguments preparing">
    <p>The executable or script to measure, without its arguments. A bare name is looked for in the
      Directory, and then in PATH.</p>
    <p>Everything that it starts is measured too, so a wrapper script or make will do.</p>
  </topic>
  <topic id="select-application" title="Select Application"
         widgets="browseProgram selectApplicationItem programDialog" see="program file-filter">
    <p>Fills in the Program field from a list of files. The file must be one that you may execute.
      Choosing it does not change the directory in which it will run.</p>
  </topic>
  <topic id="arguments" title="Arguments" widgets="programArguments argumentsLabel"
         see="input-file environment command">
    <p>The program's arguments, written as in a shell. Quotes keep words together, and wildcards, ~ and
      $NAME are expanded. The command at the foot of the window shows the result.</p>
    <p>Pipes, redirections and commands in backquotes are refused. For those, make sh the program,
      with arguments such as:</p>
    <pre>-c './solver input.dat | sort > result.txt'</pre>
  </topic>
  <topic id="directory" title="Directory" widgets="directory directoryLabel" see="select-directory">
    <p>The working directory in which the program starts. Relative names in the other fields, the
      datafile's too, start from here.</p>
  </topic>
  <topic id="select-directory" title="Select Directory" widgets="browseDirectory directoryDialog"
         see="directory">
    <p>Fills in the Directory field. Go into the directory that you want with the list on the left, or
      pick it from the list on the right, and press OK.</p>
  </topic>
  <topic id="environment" title="Environment" widgets="environment environmentLabel" see="arguments recent">
    <p>Variables to set for the program, beyond those that the Collector was started with. Write them
      as in a shell. They are not stored in the datafile, but are among your recent measurements.</p>
    <pre>OMP_NUM_THREADS=4 TITLE='first try'</pre>
  </topic>
  <topic id="input-file" title="Input File" widgets="inputFile inputFileLabel"
         see="select-input-file program-input">
    <p>A file for the program to read as its standard input. It makes runs repeatable, and keeps your
      typing out of the elapsed time. Leave it empty to type the input in the window.</p>
  </topic>
  <topic id="select-input-file" title="Select Input File" widgets="browseInputFile inputFileDialog"
         see="input-file file-filter">
    <p>Fills in the Input File field from a list of files. To go back to typed input, empty the
      field.</p>
  </topic>
  <topic id="datafile" title="Datafile" widgets="datafile datafileLabel"
         see="new-datafile open-datafile run-list incomplete-data">
    <p>The file that receives the run. It is named after the program until you name another. Each
      collection appends one run, and nothing ever overwrites a datafile; to start afresh, delete it or
      choose a new name. Several collections may append to one at the same time.</p>
    <p>It holds the names of routines and lines, so it can be read on another machine, or after the
      program has been rebuilt. The text of the source is read from the source files.</p>
  </topic>
  <topic id="new-datafile" title="New Datafile" widgets="newDatafileItem newDatafileDialog"
         see="datafile append">
    <p>Names a datafile for the next runs. A name without an extension gets ".pca". The file is made
      when the first run starts.</p>
  </topic>
  <topic id="append" title="Appending to an Existing Datafile" widgets="appendDialog appendDialog.OK"
         see="datafile new-datafile">
    <p>The name that you gave for a new datafile is taken. Append keeps its runs and adds yours after
      them. Cancel leaves the Datafile field as it was.</p>
  </topic>
  <topic id="open-datafile" title="Open Datafile"
         widgets="openDatafileItem openDatafileDialog browseDatafile" see="datafile run-list">
    <p>Chooses a datafile to append to, and lists its runs. Keeping the runs of one program together
      lets you switch between them in the Analyzer.</p>
  </topic>

  <topic id="question" title="Question" widgets="question questions questionWindow"
         see="ask-elapsed-time ask-process-time ask-system-time ask-bound category">
    <p>What you want to know. In the Collector, the question decides what is collected and which chart
      the Analyzer opens on.</p>
    <p>In the Analyzer, choosing one starts afresh with its chart, without any zoom. A question is
      greyed out if no run has its data.</p>
  </topic>
  <topic id="run-list" title="Runs in the Datafile" widgets="runList runsHeading"
         see="analyze collection-name incomplete-data">
    <p>The runs that the datafile holds, newest first. Select one and press Analyze, or double-click
      on it. To rename or remove a run, see:</p>
    <pre>pca runs --help</pre>
  </topic>

  <topic id="start" title="Start Collection" widgets="start startItem"
         see="collecting-time pausing stop output status">
    <p>Runs the program and measures it until it ends. Data is written as the run goes. If the program
      or the datafile cannot be used, a warning says why and nothing is run.</p>
    <p>The run does not depend on the window: it carries on if you close the Collector or lose the
      display.</p>
  </topic>
  <topic id="stop" title="Stop" widgets="stop stopItem stopDialog" see="end-program run-on">
    <p>Ends the collection early, and keeps what has been collected. Use it for a server, or for a long
      job once you have seen enough. A dialog asks whether the program should end too; Cancel goes on
      collecting.</p>
  </topic>
  <topic id="end-program" title="End Program" widgets="stopDialog.OK" see="stop run-on">
    <p>Sends SIGTERM to the program and the rest of its process group. It is measured while it cleans
      up. If it ignores the signal, the collection goes on, and you can stop that with Let It Run
      On.</p>
  </topic>
  <topic id="run-on" title="Let It Run On" widgets="runOn" see="stop end-program incomplete-data">
    <p>Stops measuring and leaves the program to finish its work. The run is marked as partial. The
      program's output goes on appearing until you start another collection.</p>
  </topic>
  <topic id="status" title="The Status Line" widgets="status" see="start output">
    <p>During a run, it says whether data is being kept, and gives the time since the start and how
      much the datafile has grown. Afterwards it says how the program ended. A run whose program failed or crashed can be analyzed like any
      other.</p>
  </topic>
  <topic id="analyze" title="Analyze" widgets="analyze analyzeItem" see="reading-time run-list">
    <p>Opens the Analyzer on the selected run, with the chart that answers the chosen question. It is
      greyed out while the datafile has no runs.</p>
  </topic>
  <topic id="output" title="The Program's Output" widgets="output" see="program-input arguments">
    <p>What the program writes to standard output and standard error. Lines that begin with "pca:" are
      PCA's own. Only the latest output is kept, so redirect it to a file if you need it all.</p>
    <p>The program sees a terminal, but colours and cursor movements are not shown. Measure a
      full-screen program with "pca collect" in a real terminal.</p>
  </topic>
  <topic id="program-input" title="Input" widgets="programInput programInputLabel"
         see="end-input input-file">
    <p>Type a line and press Return to send it to the running program. The time that the program waits
      for you counts as blocked. The field is greyed out when nothing is running, or when the input
      comes from a file.</p>
  </topic>
  <topic id="end-input" title="End Input" widgets="endInput" see="program-input">
    <p>Tells the program that there is no more input, as Ctrl+D does in a terminal. Programs that read
      all their input before they start work are waiting for this.</p>
  </topic>

  <topic id="collection-name" title="Collection Name"
         widgets="collectionNameItem collectionNameDialog" see="run-name run-description run-list">
    <p>Gives the next runs a name and a description, so that you can tell them apart later. Both stay
      in force until you change them.</p>
  </topic>
  <topic id="run-name" title="A Run's Name" widgets="runName runNameLabel" see="collection-name choosing-runs">
    <p>A word or two, such as "before" or "new hash". It appears in the lists of runs, and a command
      can choose the run by it:</p>
    <pre>pca report solver.pca --run before</pre>
  </topic>
  <topic id="run-description" title="A Run's Description" widgets="runComment runCommentLabel"
         see="collection-name">
    <p>Free text that is stored with the run: the commit, the compiler options, or what you were
      trying. The command line, the host and the date are stored anyway.</p>
  </topic>
  <topic id="interval" title="Interval"
         widgets="intervalItem intervalDialog elapsedInterval_* cpuInterval_*"
         see="elapsed-interval process-interval sampling-error">
    <p>How much time passes between samples. 10 ms suits runs of seconds or minutes. For a run of hours,
      100 ms or more keeps the datafile small, and still gives plenty of samples.</p>
    <p>Totals are right at any interval. A longer one only makes their division among routines and
      lines less certain. Counts, coverage and calls are exact, and have no interval.</p>
  </topic>
  <topic id="elapsed-interval" title="Interval for Elapsed Time"
         widgets="elapsedInterval elapsedIntervalLabel" see="interval elapsed-time">
    <p>How often, by the clock, PCA notes where each blocked thread is. Lengthen it for a program with
      very many threads that mostly wait.</p>
  </topic>
  <topic id="process-interval" title="Interval for Process Time"
         widgets="cpuInterval cpuIntervalLabel" see="interval process-time">
    <p>How much processor time a thread uses between two samples. At 10 ms, each busy thread gives a
      hundred samples a second.</p>
  </topic>
</help>
