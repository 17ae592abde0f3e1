<?xml version="1.0" encoding="UTF-8"?>
<!-- Guides to comparison, callers and callees, disassembly, and exports for other profilers. -->
<help>
  <topic id="comparing-runs" title="Comparing Runs with pca diff" see="comparing noise-in-comparisons failing-a-build matching-builds reading-time">
    <p>Collect before and after a change, into one datafile or two, and compare them:</p>
    <pre>
pca collect --keep-source --name before -- ./solver
pca collect --keep-source --name after -- ./solver
pca diff solver.pca:before solver.pca:after
</pre>
    <p>The first side is the base. A side is a datafile, which stands for its newest run, or
      FILE:RUN with numbers, a name, or "all". Of several runs the mean is taken. Coverage accumulates
      instead.</p>
    <item>The rows that really changed come first, the greatest change at the top.</item>
    <item>A ~ marks a change that chance can explain.</item>
    <item>Every option of "pca report" applies, so --by line shows the lines that changed.</item>
    <item>Name a routine or a module to compare its source. --tree compares the call trees, and
      --neighbours the callers and callees of one routine.</item>
  </topic>
  <topic id="noise-in-comparisons" title="Noise in Comparisons" see="comparing-runs failing-a-build">
    <p>Two runs of one program never give the same times. Each change therefore has a margin, which
      chance stays within 19 times in 20. It allows for where the samples fell, for how much runs
      vary, and for time spent waiting for a processor. A change within it is marked ~.</p>
    <item>One run cannot show how much runs vary, so 5% is assumed. That hides changes of less than
      about 15%. With several runs a side, their own spread takes over.</item>
    <item>A row needs samples. Run for longer, or collect with a shorter interval.</item>
    <item>Among many rows, a few pass their margin by chance. A change that is real stays when you
      collect again.</item>
    <item>Counts have no sampling error. The metric Instructions shows the smallest change in the
      work done.</item>
  </topic>
  <topic id="failing-a-build" title="Failing a Build on a Regression" see="comparing-runs noise-in-comparisons">
    <p>With --fail-over, "pca diff" ends with status 3 if the total grew by more than a percentage,
      and by more than the noise:</p>
    <pre>
pca diff main.pca:all branch.pca:all --fail-over 10
pca diff main.pca:all branch.pca:all --where stack=solve --fail-over 10
pca diff main.pca branch.pca -q coverage --fail-over 0.5
</pre>
    <p>The second line watches one routine with all that it calls. The third fails if coverage fell by
      more than half a percentage point.</p>
  </topic>
  <topic id="matching-builds" title="How Builds Are Matched" see="comparing-runs">
    <p>Routines are matched by name, also if their directory, file or signature has changed. Threads
      and processes are matched by name and by the order in which they started.</p>
    <p>Lines follow the edits between the two texts. If you edit a file in place, its old text is
      gone unless it was collected with --keep-source. Lines are then matched by their distance from
      the opening of their routine, which is right for every routine that you left alone.</p>
  </topic>
  <topic id="finding-callers" title="Finding Callers and Callees" see="call-tree by-caller reading-time">
    <p>"pca callers" shows one routine between those that call it and those that it calls:</p>
    <pre>pca callers solver.pca relax</pre>
    <p>The callers add up to the routine's inclusive amount, and so do the callees together with its
      own. In recursion, a stack counts for the caller of the outermost call and the callee of the
      innermost. Without a name, the routine is the one with the most of its own.</p>
  </topic>
  <topic id="reading-instructions" title="Reading Instructions" see="annotated-source reading-time">
    <pre>pca source solver.pca relax --disassemble</pre>
    <p>This lists a routine's instructions in Intel's syntax, each run of them under its source line.
      Of an inlined routine it lists every copy that was measured.</p>
    <item>A sample mostly falls on the instruction after the slow one, so look just above a peak.</item>
    <item>The inclusive amount of a call is all that happened under it.</item>
    <item>Counts and coverage are by codepath, and stand at its first instruction.</item>
    <p>A datafile holds no code, so the build that was measured must be at hand: where it was, beside
      the datafile, or in the current directory.</p>
  </topic>
  <topic id="other-profilers" title="Exporting to Other Profilers" see="exporting comparing-runs completion">
    <pre>
pca export solver.pca --to folded -o solver.folded
pca export solver.pca --to pprof -o solver.pb.gz
pca export solver.pca --to callgrind -o callgrind.out.solver
pca export solver.pca --to chrome -q elapsed -o trace.json
</pre>
    <item>folded: a line for each stack, for flamegraph.pl and speedscope.</item>
    <item>pprof and callgrind: for pprof, KCachegrind and callgrind_annotate. Both hold several
      metrics.</item>
    <item>chrome: stacks, system calls and events over time, for Perfetto.</item>
    <p>The options of "pca report" choose the data, and the totals are the report's.</p>
  </topic>
  <topic id="completion" title="Completion in bash" see="overview">
    <p>With the package bash-completion, Tab completes the commands and options of pca, their values,
      and the runs, routines and modules of a datafile. "make install" puts the script in
      share/bash-completion/completions. If bash does not look there, add to your .bashrc:</p>
    <pre>. PREFIX/share/bash-completion/completions/pca</pre>
  </topic>
</help>
