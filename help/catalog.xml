<?xml version="1.0" encoding="UTF-8"?>
<!-- The queries of time in common/catalog, with their questions, metrics and viewpoints. -->
<help>
  <topic id="cpu" title="The cpu Query" see="ask-process-time ask-system-time elapsed interval">
    <p>Samples each thread's stack at intervals of the processor time that it uses. Its metrics are
      time, and that time's two parts, user and system.</p>
    <pre>pca report solver.pca -q cpu --metric system --by service</pre>
  </topic>
  <topic id="elapsed" title="The elapsed Query" see="ask-elapsed-time ask-bound cpu by-state">
    <p>Accounts for the whole life of each thread: running, waiting for a processor, and blocked. It
      is collected together with cpu unless you say otherwise.</p>
    <pre>pca report solver.pca -q elapsed --by state</pre>
  </topic>

  <topic id="process-execution" title="Process Execution" widgets="category_process-execution"
         see="ask-elapsed-time ask-process-time ask-system-time ask-bound sampling-error">
    <p>Questions about where the time goes. They are answered by sampling, so the program runs at very
      nearly its usual speed. One run answers all those on time. The two on how often routines run and
      call are answered by counting, in a run of their own.</p>
  </topic>
  <topic id="ask-elapsed-time" title="Where Is the Elapsed Time Spent?"
         widgets="question_elapsed-time" see="ask-bound by-service by-thread elapsed-time">
    <p>Shows time on the clock by routine, with sleeps, locks and I/O included. Ask this when a
      program takes long although the processor is not busy.</p>
    <p>Time inside a system library is charged to the routine of yours that called it, since that is
      the one you can change. Threads that only stood by are drawn faint and listed last.</p>
  </topic>
  <topic id="ask-process-time" title="Where Is the Process Time Spent?"
         widgets="question_process-time" see="reading-time ask-system-time process-time">
    <p>Shows time on a processor by routine. Ask this when the program keeps a processor busy. Waiting
      does not count, so other work on the machine disturbs it little.</p>
    <p>Time is charged to the routine that was executing, be it yours or a library's.</p>
  </topic>
  <topic id="ask-system-time" title="Where Is the System Time Spent?"
         widgets="question_system-time metric_system" see="by-service ask-process-time">
    <p>Shows the part of process time in which the kernel worked for the program: system calls and
      page faults. A large share often means many small reads or writes, or memory that is given back
      and asked for again.</p>
    <p>The Service viewpoint tells which calls they were, and the call tree who made them.</p>
  </topic>
  <topic id="ask-bound" title="Is It Bound by Computing or by I/O?" widgets="question_bound"
         see="by-state cpu-bound i/o-bound ask-process-time ask-elapsed-time">
    <p>Divides elapsed time into running, waiting for a processor, and blocked. Ask this first about a
      program that you do not know. Then select the largest row and zoom in, to see its routines.</p>
  </topic>

  <topic id="metric-time" title="Time, as a Metric" widgets="metric_time"
         see="process-time elapsed-time metric-user">
    <p>All of the time that the question is about: for process time, user and system time together;
      for elapsed time, the whole life of each thread; for system services and I/O, the time from the
      start of each call to its end; for MPI, the time in its functions and in Application; for
      messages, the time from send to receive.</p>
  </topic>
  <topic id="metric-user" title="User Time" widgets="metric_user" see="ask-system-time process-time">
    <p>The part of process time that was spent in the code of the program and its libraries, and not
      in the kernel. It is the part that better algorithms and compiler options can shrink.</p>
  </topic>

  <topic id="by-image" title="By Image" widgets="viewpoint_image" see="viewpoint zoom-in">
    <p>A row for the executable and for each shared library. It tells at a glance whether the time is
      in your code or in someone else's.</p>
  </topic>
  <topic id="by-module" title="By Module" widgets="viewpoint_module" see="viewpoint zoom-in">
    <p>A row for each source file. In a large program it shows which part to look at. Code that was
      built without -g belongs to no known module.</p>
  </topic>
  <topic id="by-routine" title="By Routine" widgets="viewpoint_routine"
         see="viewpoint inclusive-time annotated-source">
    <p>A row for each function or procedure, inlined ones included. Routines of the same name are told
      apart by their module and signature. This is the usual place to start.</p>
  </topic>
  <topic id="by-line" title="By Line" widgets="viewpoint_line" see="viewpoint annotated-source preparing">
    <p>A row for each line of source, over the whole program. It finds a single costly statement
      quickly, but needs more samples than the coarser viewpoints do.</p>
  </topic>
  <topic id="by-caller" title="By Caller" widgets="viewpoint_caller" see="viewpoint call-tree">
    <p>Charges each amount to the routine that called the one in which it fell. Zoom in on a routine
      and then choose this, to see on whose behalf it worked.</p>
  </topic>
  <topic id="by-thread" title="By Thread" widgets="viewpoint_thread" see="viewpoint by-task">
    <p>A row for each thread. With process time it shows whether the work is evenly divided. Zoom in on
      a thread to see its routines.</p>
  </topic>
  <topic id="by-process" title="By Process" widgets="viewpoint_process" see="viewpoint by-task">
    <p>A row for each process, named after the last program that it ran. Use it for scripts and builds,
      which start many.</p>
  </topic>
  <topic id="by-task" title="By Task" widgets="viewpoint_task" see="viewpoint by-thread">
    <p>One row for all the threads that share a name. A pool of workers becomes one row, and so do all
      the compilers of a build.</p>
  </topic>
  <topic id="by-run" title="By Run" widgets="viewpoint_run" see="viewpoint choosing-runs">
    <p>A row for each run. Choose All runs as well, to see how the total changed from one to the
      next.</p>
  </topic>
  <topic id="by-time" title="By When" widgets="viewpoint_time" see="viewpoint zoom-in">
    <p>Cuts the run into equal spans, in order. It shows phases, such as a slow start. Zoom in on a span
      to see the routines of just that time.</p>
  </topic>
  <topic id="by-state" title="By State" widgets="viewpoint_state" see="ask-bound by-service">
    <item>Running: on a processor. Only less computing shortens it.</item>
    <item>Waiting: ready to run, but no processor was free. The machine is overloaded, or there are
      more threads than processors.</item>
    <item>Blocked: in I/O, a sleep or a lock, or waiting for another process.</item>
  </topic>
  <topic id="by-service" title="By Service" widgets="viewpoint_service" see="viewpoint by-state">
    <p>A row for each system call that the time was spent in. Time in read or poll is a wait for input,
      in futex for a lock or another thread, and in wait4 for a child process.</p>
  </topic>
  <topic id="by-activity" title="By Activity" widgets="viewpoint_activity" see="viewpoint by-thread">
    <p>Separates the elapsed time of threads that only stood by while others worked from that of the
      busy ones. Zoom in on the busy row to leave the idle threads out.</p>
  </topic>
</help>
