<?xml version="1.0" encoding="UTF-8"?>
<!-- The exact queries of common/catalog, with their categories, questions, metrics and viewpoints. -->
<help>
  <topic id="counts" title="The counts Query" see="execution-counts counting-guide coverage calls">
    <p>Counts exactly how often each routine, line and codepath runs. Its metrics are count,
      calls-made and instructions. The same data also gives coverage.</p>
    <pre>pca report solver.pca -q counts --by line</pre>
  </topic>
  <topic id="calls" title="The calls Query" see="dynamic-calls counting-guide counts">
    <p>Records every call between the program's own routines, with the chain of callers that led to
      it. Its metrics are calls, which a routine receives, and calls-made.</p>
    <pre>pca tree solver.pca -q calls</pre>
  </topic>

  <topic id="execution-counts" title="Execution Counts" widgets="category_execution-counts"
         see="ask-line-counts ask-routine-counts ask-module-counts ask-calls-made counting-guide">
    <p>Questions about how often the code runs. The answers are exact, and do not depend on the load
      of the machine. One run answers all of them, and those of Coverage too.</p>
    <p>Counting slows the program, so times need a run of their own.</p>
  </topic>
  <topic id="ask-line-counts" title="Which Lines Are Run Most?" widgets="question_line-counts"
         see="metric-count annotated-source by-codepath">
    <p>Shows how often each line was executed. Ask this to find the innermost loop, or to check that
      an algorithm takes as many steps as you think. Source puts the counts beside the text.</p>
  </topic>
  <topic id="ask-routine-counts" title="Which Routines Are Run Most?"
         widgets="question_routine-counts question_run-most" see="metric-count by-caller execution-counts">
    <p>Shows how often each routine was entered. A cheap routine that is called millions of times is
      best sped up in its callers: zoom in on it and choose the Caller viewpoint.</p>
    <p>A routine that the compiler inlined is not entered, so it has counts for its lines only. This
      question needs a run that counts, which measures no time.</p>
  </topic>
  <topic id="ask-module-counts" title="Which Modules Are Run Most?" widgets="question_module-counts"
         see="ask-routine-counts zoom-in">
    <p>Adds up the entries of the routines of each source file. In a large program, start here and zoom
      in.</p>
  </topic>
  <topic id="ask-calls-made" title="Which Routines Make the Most Calls?"
         widgets="question_calls-made question_call-most metric_calls-made"
         see="ask-who-calls-whom execution-counts">
    <p>Shows how many calls each routine made. With execution counts, calls into libraries are
      included, and the Line viewpoint tells where they are made.</p>
  </topic>
  <topic id="metric-count" title="Count, as a Metric" widgets="metric_count"
         see="metric-instructions by-codepath">
    <p>By routine, caller, module or image, how often routines were entered. By line or codepath, how
      often that code was executed. A line with several codepaths has the count of its busiest.</p>
  </topic>
  <topic id="metric-instructions" title="Instructions" widgets="metric_instructions"
         see="metric-count process-time">
    <p>How many machine instructions were executed. It is a measure of work that does not vary with the
      machine's load, so it shows changes too small for a clock. It knows nothing of caches, of waiting,
      or of libraries that were not counted.</p>
  </topic>

  <topic id="coverage" title="Coverage" widgets="category_coverage"
         see="coverage-guide ask-percent-covered ask-covered ask-uncovered ask-accepted points">
    <p>Questions about which of your own code has run, usually under its tests. The coverage is the
      covered points as a share of all that are not accepted.</p>
    <p>Coverage adds up over the runs of a datafile, but leaves out those of a program that has been
      rebuilt since.</p>
    <pre>pca report tests.pca -q coverage --by module</pre>
  </topic>
  <topic id="ask-percent-covered" title="What Percentage Is Covered?"
         widgets="question_percent-covered" see="points ask-uncovered coverage-guide">
    <p>Shows the share of each source file that ran, with the total in the heading. Zoom in on a file
      for its routines, or press Source to see which lines are missing.</p>
  </topic>
  <topic id="ask-covered" title="What Is Covered?" widgets="question_covered metric_covered"
         see="points ask-uncovered coverage-marks">
    <p>Shows how many points of each routine ran at least once. A covered line has been executed;
      whether a test checked its result is another matter.</p>
  </topic>
  <topic id="ask-uncovered" title="What Is Not Covered?" widgets="question_uncovered metric_uncovered"
         see="coverage-marks accepting coverage-guide">
    <p>Shows the routines with the most points that never ran and are not accepted, which is where one
      more test gains most. Source opens on the first such line of the selected routine.</p>
  </topic>
  <topic id="ask-accepted" title="What Is Acceptably Not Covered?"
         widgets="question_accepted metric_accepted" see="accepting coverage-marks">
    <p>Shows the points that never ran and that someone has excused from testing. They do not count
      against the percentage, so look through them now and then. To see the reasons:</p>
    <pre>pca anc list</pre>
  </topic>
  <topic id="metric-points" title="Points, as a Metric" widgets="metric_points" see="points coverage">
    <p>Covered, uncovered and accepted points together: the size of each row's code.</p>
  </topic>
  <topic id="points" title="Points" widgets="pointKind pointKind_*" see="coverage by-codepath by-branch">
    <p>What coverage counts. The menu is there for the questions of Coverage only.</p>
    <item>Routines: whether each ran at all. The instances of a template are one routine.</item>
    <item>Lines: whether any code of the line ran. This is the usual measure.</item>
    <item>Codepaths: each stretch of instructions on its own, so half a line can be missing.</item>
    <item>Branches: both ways out of each decision, so an "if" without an "else" needs two tests.</item>
  </topic>
  <topic id="coverage-marks" title="The Marks in Source" see="annotated-source accepting by-branch">
    <p>With counts or coverage, each line that has code shows how often it ran, and its state. With
      coverage, the gaps are also tinted.</p>
    <item>ok: it ran, and took all its branches.</item>
    <item>part 1/2, on yellow: it ran, but took only one of its two branches.</item>
    <item>MISS, on orange: it never ran.</item>
    <item>ANC, on grey: it never ran, and is excused from testing.</item>
    <item>?: it was not instrumented, so it is not known whether it ran.</item>
  </topic>

  <topic id="dynamic-calls" title="Dynamic Calls" widgets="category_dynamic-calls"
         see="ask-call-tree ask-who-calls-whom ask-who-calls-most counting-guide">
    <p>Questions about the calls that really happened, those through pointers and virtual functions
      included. The answers are exact. Following every call slows the program more than counting does,
      so times need a run of their own.</p>
  </topic>
  <topic id="ask-call-tree" title="What Is the Call Tree?" widgets="question_call-tree"
         see="call-tree metric-calls">
    <p>Shows each routine under its caller, with how often it was called by that very chain. It is a
      quick way to learn how an unfamiliar program is put together. Recursion is folded into the
      routine's first row of the chain.</p>
  </topic>
  <topic id="ask-who-calls-whom" title="Who Calls Whom?" widgets="question_who-calls-whom"
         see="ask-call-tree by-caller">
    <p>Shows a row for each pair of a caller and the routine that it called, with the number of calls.
      Sort by name to have each caller's rows together.</p>
  </topic>
  <topic id="ask-who-calls-most" title="Who Calls Most?" widgets="question_who-calls-most"
         see="ask-who-calls-whom ask-calls-made">
    <p>Shows how many calls each routine made to the program's own routines. Select one and press Call
      Tree to see whom it called.</p>
  </topic>
  <topic id="metric-calls" title="Calls, as a Metric" widgets="metric_calls" see="ask-calls-made calls">
    <p>How often a routine was called. Its inclusive value adds all the calls that were made below
      it.</p>
    <p>With system services and I/O, it is the number of system calls, and with MPI that of MPI calls.</p>
  </topic>

  <topic id="by-codepath" title="By Codepath" widgets="viewpoint_codepath" see="viewpoint by-branch points">
    <p>A row for each stretch of instructions that has one way in and one way out. A line with a
      condition, a loop or a call has several. Zoom in on a line to see its own.</p>
  </topic>
  <topic id="by-branch" title="By Branch" widgets="viewpoint_branch" see="viewpoint points coverage-marks">
    <p>Two rows for each decision in the machine code: the jump taken, and not taken. Each part of a
      condition with "and" or "or" is a decision. The compiler often reverses a test, so taken need not
      mean true.</p>
  </topic>
  <topic id="by-event" title="By Event" widgets="viewpoint_event" see="viewpoint events by-time zoom-in">
    <p>A row for each named marker, with the data from then until the next marker. It divides a run into
      phases such as reading and solving. The program sets markers through pca.h, or you name the code
      that sets one, with the Collector's Options > Events or in a terminal:</p>
    <pre>pca collect --event solving=solve -- ./solver</pre>
  </topic>
</help>
