<?xml version="1.0" encoding="UTF-8"?>
<help>
  <topic id="preparing" title="Preparing a Program"
         see="collecting-time program annotated-source own-code">
    <p>Build the program as you always do, and add -g so that addresses can be traced to lines. The
      option does not change the code or slow it down.</p>
    <pre>gcc -O2 -g -o solver solver.c</pre>
    <item>Keep the optimization that you ship with. An unoptimized build has other bottlenecks.
      Routines that the compiler inlined still appear under their own names.</item>
    <item>Do not strip the program. Without -g you get routines but no lines, and without symbols
      little more than the image.</item>
    <item>No -pg, no frame pointers and no special library are needed. Static programs work too.</item>
    <item>C, C++, Fortran, Ada and Rust routines are shown under their source names.</item>
    <item>Choose an input that is like real use and runs for some seconds. A second of work gives a
      hundred samples, which is enough to find a routine that takes a third of the time, but not to
      tell 5% from 8%.</item>
    <p>Setuid and 32-bit programs run normally but are not measured, and the charts say so.</p>
  </topic>

  <topic id="collecting-time" title="Collecting Time"
         see="preparing reading-time collector interval stop collection-name">
    <p>1. In the Collector, fill in Program and, if it needs any, Arguments. The datafile is named
      after the program unless you name another.</p>
    <p>2. Choose a question. If the program keeps a processor busy, ask for process time. If it is
      slow and you do not know why, ask whether it is bound by computing or by I/O. Every time
      question collects the data for the others as well.</p>
    <p>3. Press Start Collection. The program's output appears in the window, and the Input field
      types to it. Its threads, and the processes that it starts, are measured with it.</p>
    <p>4. When the program has ended, or you have stopped it, press Analyze.</p>
    <p>In a terminal:</p>
    <pre>pca collect --name before -- ./solver input.dat</pre>
    <p>Each collection adds a run to the datafile. Name the runs if you mean to change the program and
      measure again.</p>
  </topic>

  <topic id="reading-time" title="Reading Time"
         see="analyzer histogram annotated-source call-tree zoom-in sampling-error incomplete-data">
    <p>1. Read the heading. It gives the time on the clock, and the shares in which the program was
      running, waiting for a processor, and blocked. If it was mostly running, study process time. If
      it was mostly blocked, study elapsed time, and try the Service viewpoint to see what it waited
      for.</p>
    <p>2. The histogram has the costliest routine at the top. Select one and press Source, or
      double-click on it. The source opens on its hottest line.</p>
    <p>3. If the top routine is not yours, or is fast already, find out who calls it so often: select
      it and press Call Tree.</p>
    <p>4. If the time is spread thin, sort by inclusive time. That brings up the routines that cost
      most together with all that they call.</p>
    <p>In a terminal:</p>
    <pre>
pca report solver.pca
pca source solver.pca relax
pca tree solver.pca
</pre>
    <p>In optimized code the compiler mixes the instructions of neighbouring lines, so read a line's
      time as belonging to the few lines around it.</p>
  </topic>

  <topic id="sampling-error" title="How Exact the Numbers Are" see="sampling interval table">
    <p>Totals come from the kernel's clocks. How a total divides among routines and lines comes from
      samples, and varies from run to run. The table gives the range in which each true share lies,
      with 95% confidence.</p>
    <p>A share of 20% is good to about 8 points with 100 samples, 2.5 with 1,000, and 0.8 with 10,000.
      For narrower ranges, run longer, or collect several runs and choose All runs. Do not act on the
      difference between two rows whose ranges overlap.</p>
  </topic>

  <topic id="incomplete-data" title="Partial and Damaged Data" widgets="chartWarnings"
         see="datafile reload annotated-source">
    <p>The shaded lines above a chart say what it lacks. The chart shows all that could be read.</p>
    <item>A run is partial if it is still being collected, if its collector was killed, or if the
      program was left to run on. It covers the time up to that moment.</item>
    <item>Damage to a datafile costs only the parts that it touches. The other runs are whole, and
      more can be appended.</item>
    <item>If a source file has changed since the run, the amounts may stand beside the wrong lines.
      Build and collect again.</item>
    <p>Time that could not be placed is never dropped. It has a row of its own, whose name says why.</p>
  </topic>
</help>
