<?xml version="1.0" encoding="UTF-8"?>
<!-- The controls of the Setup window. -->
<help>
  <topic id="setup" title="The Setup Window" widgets="setupItem setupWindow"
         see="setup-start setup-step instrumentation-step measurement-step submitting-jobs
              using-scorep finding-scorep">
    <p>Sets up a measurement for a cluster: with several ranks, as a Slurm batch job, or with your
      site's Score-P in place of PCA's own collection. It also lists the jobs that you have submitted.</p>
    <p>It edits the same measurement as the Collector's main window, where the directory, the datafile,
      the question and the options are set. Start Collection there runs the program on this machine, and
      takes from this window only the ranks and the launcher of an MPI program.</p>
  </topic>
  <topic id="setup-tabs" title="The Steps of Setup"
         widgets="startTab setupTab instrumentationTab measurementTab"
         see="setup-start setup-step instrumentation-step measurement-step">
    <p>Go straight to the start page or to a step. Instrumentation is for Score-P only. The later steps
      are greyed out until a program is named and, for Score-P, an installation that may suit it is chosen.</p>
  </topic>
  <topic id="setup-back" title="Back in Setup" widgets="setupBack" see="proceed setup-tabs">
    <p>Returns to the step before. Your settings stay, and a build, a run or a job goes on.</p>
  </topic>
  <topic id="proceed" title="Proceed" widgets="proceed" see="setup-back usability">
    <p>Goes on to the next step. In the Setup step it needs a program, and for Score-P a usable or
      possibly usable installation chosen in the list. It also waits for a build to end.</p>
  </topic>
  <topic id="setup-close" title="Closing Setup" widgets="setupClose" see="setup setup-recent">
    <p>Hides the Setup window, as Escape does. Your settings stay. Jobs and runs go on, also after you
      exit the Collector.</p>
  </topic>
  <topic id="setup-help" title="Help on a Step" widgets="setupHelp" see="setup finding-scorep">
    <p>Explains the page that is showing. F1 explains the control that has the focus.</p>
  </topic>

  <topic id="setup-start" title="The Start Page" widgets="startPage"
         see="start-new setup-recent job-list submitting-jobs using-scorep">
    <p>Begin a new measurement, go on with a recent one, or look after the jobs that you have submitted.
      To cancel a job, read its output, open its results or submit it again, choose it and press Load.</p>
  </topic>
  <topic id="start-new" title="Start New Measurement" widgets="startNew startNewHint"
         see="setup-step setup-recent">
    <p>Opens the Setup step with the default ranks, launcher and Score-P settings. The program and the
      question stay as the main window has them. The settings that you leave become a recent measurement.</p>
  </topic>
  <topic id="setup-recent" title="Going On with a Recent Measurement" widgets="loadRecent loadRecentHint"
         see="recent start-new">
    <p>Lists your recent measurements, the latest first. The one that you choose comes back whole:
      program, arguments, datafile, question, ranges, intervals, launcher, and the step that you were at.</p>
  </topic>
  <topic id="job-list" title="Submitted Jobs" widgets="jobList jobsHeading jobNote asking"
         see="job-status load-job delete-job refresh-jobs">
    <p>The jobs that you submitted here or with pca submit, the latest first. They stay until you delete
      them. While the window is open, it follows them by itself; until Slurm has answered, each has the
      status that was last known. Return or a double click loads a job.</p>
    <pre>pca jobs</pre>
  </topic>
  <topic id="job-status" title="The Status of a Job" see="job-list stop-measuring resubmit open-results">
    <item>PENDING: it waits in the queue, for the reason given. Wait, or cancel it.</item>
    <item>RUNNING: wait, or cancel it. Its output so far is in the Measurement step.</item>
    <item>COMPLETED: open the results with Analyze.</item>
    <item>FAILED: the reason is an exit status, the time limit, memory, a cancellation or a fault of the
      cluster. Read its output, open what was collected, or submit it again.</item>
    <item>STATUS NOT AVAILABLE: Slurm cannot be asked, or no longer knows the job, and the job recorded
      no end. The reason says which. If Slurm is only out of reach, the job may still be running.</item>
    <p>A job records its own outcome, so its status is known long after Slurm has forgotten it.</p>
  </topic>
  <topic id="load-job" title="Loading a Job" widgets="loadJob" see="measurement-step job-status">
    <p>Puts back the settings that the job was submitted with, and opens the Measurement step on its
      status and output. The settings that you leave become a recent measurement.</p>
  </topic>
  <topic id="delete-job" title="Deleting a Job" widgets="deleteJob deleteJobDialog" see="job-list stop-measuring">
    <p>Takes the job and its saved settings off the list. The datafile and the job's output are kept.
      A job that is pending or running is not cancelled; load it to do that.</p>
    <pre>pca jobs forget ID</pre>
  </topic>
  <topic id="refresh-jobs" title="Refreshing the Jobs" widgets="refreshJobs" see="job-list">
    <p>Asks Slurm now. To spare the cluster, the window asks less often while nothing changes, down to
      twice a minute.</p>
  </topic>

  <topic id="setup-step" title="The Setup Step" widgets="setupPage toolNote"
         see="finding-scorep measure-with installation-list usability proceed">
    <p>Name the program, and choose what measures it. With PCA's own collection, that is all.</p>
    <p>For Score-P, set the compiler and the MPI that your program is built with, and choose an
      installation from the list. One that is in PATH is listed at once. Find Score-P Versions searches
      the environment modules, and Browse, which appears after that, takes any directory.</p>
    <p>If none is found, ask your site, or see Finding Score-P. On Fedora, dnf install scorep-openmpi
      puts it under /usr/lib64/openmpi/bin, which is in PATH only after the MPI module is loaded.</p>
  </topic>
  <topic id="setup-program" title="The Program, in Setup"
         widgets="setupProgram setupProgramLabel setupBrowseProgram" see="program launcher">
    <p>The same as Program in the main window. Name your own executable, not mpirun or srun: the
      Measurement step has a field for the launcher. For a job, the nodes must reach it by this name.</p>
  </topic>
  <topic id="setup-arguments" title="The Arguments, in Setup" widgets="setupArguments setupArgumentsLabel"
         see="arguments">
    <p>The same as Arguments in the main window. Quotes, wildcards and variables are worked out when you
      start or submit. Every rank then gets exactly those words.</p>
  </topic>
  <topic id="measure-with" title="Measure With" widgets="withPca withScorep toolLabel"
         see="submitting-jobs using-scorep">
    <p>PCA's own collection takes the program as it is, and answers any question of the main window.</p>
    <p>Score-P needs the program rebuilt with its compiler wrappers. It then records every call of every
      routine, and PCA imports its profile or trace into the datafile.</p>
  </topic>
  <topic id="scorep-compiler" title="Compiler" widgets="compiler compiler_*" see="usability scorep-mpi">
    <p>The compiler suite that builds your program. A Score-P installation works with only one.</p>
  </topic>
  <topic id="scorep-mpi" title="The MPI of Your Program" widgets="mpiLibrary mpiLibrary_*"
         see="usability scorep-compiler">
    <p>The MPI that your program uses: mpich2 for any MPICH, impi for Intel MPI, or openmpi. A Score-P
      installation works with only one. For a program without MPI, choose the installation's own.</p>
  </topic>
  <topic id="find-scorep" title="Find Score-P Versions" widgets="findScorep" see="finding-scorep browse-scorep">
    <p>Searches Environment Modules or Lmod for Score-P. Each module is loaded in a shell of its own, so
      your environment does not change. One that cannot be loaded is named below the list, with the cause.</p>
    <pre>pca scorep list --modules</pre>
  </topic>
  <topic id="browse-scorep" title="Browsing for Score-P" widgets="browseScorep prefixDialog"
         see="finding-scorep installation-list">
    <p>Adds the Score-P in a directory to the list, and chooses it. Pick the directory that holds
      bin/scorep-info, or that bin itself.</p>
  </topic>
  <topic id="installation-list" title="Score-P Installations" widgets="installationList"
         see="usability finding-scorep">
    <p>Each installation that has been found. Choose the one to measure with. Point at its (i) to see
      the compiler and the MPI that it was built with; for the chosen one they are also below the list.</p>
    <p>With PAPI, Score-P can read hardware counters. With libunwind, it can take samples. Profiles and
      traces need neither.</p>
  </topic>
  <topic id="usability" title="Usable, Possibly Usable, Not Usable" see="scorep-compiler scorep-mpi installation-list">
    <p>PCA compares your compiler and MPI with those that the installation's configure command names.</p>
    <item>usable: both match.</item>
    <item>possibly usable: neither differs, but the command does not name both. Try it.</item>
    <item>not usable: one differs, or its scorep-info does not run.</item>
  </topic>

  <topic id="instrumentation-step" title="The Instrumentation Step"
         widgets="instrumentationPage instrumentationNote" see="configure-command build-command rebuild using-scorep">
    <p>Score-P measures only a program that was compiled and linked through its wrappers. The first line
      says whether yours was. If not, give the command that builds it and press Rebuild.</p>
    <p>If the program is a script, or only its libraries are instrumented, you can proceed all the same.</p>
    <pre>pca scorep check ./solver</pre>
  </topic>
  <topic id="configure-command" title="Configure" widgets="configureCommand configureLabel"
         see="build-command rebuild">
    <p>A shell command to run before the build, if your project has such a step. It runs with
      SCOREP_WRAPPER=off, so that its test programs are not instrumented. CMake keeps its first compiler,
      so give it a new directory:</p>
    <pre>cmake -S . -B build-scorep</pre>
  </topic>
  <topic id="build-command" title="Build" widgets="buildCommand buildLabel buildHint" see="configure-command rebuild">
    <p>A shell command that compiles and links the whole program anew, in the main window's Directory.
      CC, CXX and FC name Score-P's wrappers, such as scorep-gcc. MPICC, MPICXX and MPIFC name those for
      MPI, and so do the first three if the program exists and uses MPI.</p>
    <pre>make -B CC="$CC" CXX="$CXX" FC="$FC"
cmake --build build-scorep
$MPICC -g -O2 -o solver solver.c</pre>
  </topic>
  <topic id="rebuild" title="Rebuild" widgets="rebuild" see="build-command stop-build build-output">
    <p>Runs Configure, if it is filled in, and then Build, with the chosen Score-P in PATH. The build
      replaces your program by the instrumented one, unless it writes to another directory.</p>
  </topic>
  <topic id="stop-build" title="Stopping a Build" widgets="stopBuild" see="rebuild">
    <p>Sends SIGTERM to the build and all that it has started.</p>
  </topic>
  <topic id="build-output" title="The Build's Output" widgets="buildOutput" see="rebuild">
    <p>The latest of what the build prints. Its first line names the wrappers in use.</p>
  </topic>

  <topic id="measurement-step" title="The Measurement Step" widgets="measurementPage measurementNote"
         see="run-where measure job-status submitting-jobs using-scorep">
    <p>Say where the program runs and with how many ranks and threads, and start it. Any field may stay
      empty. The lower half follows the run or the job: its status, its output, and what you can do with it.</p>
  </topic>
  <topic id="run-where" title="Directly, or as a Job" widgets="runHere runAsJob placeLabel" see="measure launcher">
    <p>Directly starts the program at once, from this machine. As a Slurm job hands it to sbatch, which
      must be in PATH. The nodes must then reach the program, pca and the datafile's directory by the
      same names as this machine.</p>
  </topic>
  <topic id="ranks" title="Ranks" widgets="setupWindow.ranks ranksLabel" see="threads-per-rank nodes launcher">
    <p>How many processes of the program to start, on all nodes together. They become one run.</p>
  </topic>
  <topic id="threads-per-rank" title="Threads of Each Rank" widgets="setupWindow.threads threadsLabel" see="ranks">
    <p>Sets OMP_NUM_THREADS. A job also gets this many processors for each rank.</p>
  </topic>
  <topic id="nodes" title="Nodes" widgets="setupWindow.nodes nodesLabel" see="ranks sbatch-options">
    <p>How many nodes the job gets. If it is empty, Slurm takes as many as the ranks need.</p>
  </topic>
  <topic id="time-limit" title="Time Limit" widgets="timeLimit timeLimitLabel" see="job-status">
    <p>After this long, Slurm ends the job. PCA keeps what it has collected by then; Score-P writes
      nothing. Give MINUTES, HOURS:MINUTES:SECONDS or DAYS-HOURS, or nothing for the partition's default.</p>
  </topic>
  <topic id="launcher" title="Launcher" widgets="launcher launcherLabel launcherHint" see="ranks run-where">
    <p>The command that starts the ranks, with its options, as a shell reads it. The default is srun in
      a job; outside one it is mpirun if Ranks is set. PCA adds -n and the number of ranks to srun, mpirun
      and mpiexec, unless you give it. For no launcher at all, type env.</p>
    <pre>srun --mpi=pmix --cpu-bind=cores</pre>
  </topic>
  <topic id="sbatch-options" title="Options for sbatch" widgets="sbatchOptions sbatchLabel" see="nodes time-limit">
    <p>Whatever else your site needs or allows, but for job arrays.</p>
    <pre>--account=p123 --partition=debug --mem=8G</pre>
  </topic>
  <topic id="profile-or-trace" title="Profile or Trace" widgets="recordProfile recordTrace recordLabel"
         see="scorep-estimate using-scorep">
    <p>A profile has the time and the visits of each call path, and stays small. A trace has every event
      with its time, and so gives timelines, messages and waiting, but it can be huge. Record a profile
      first: it tells how large a trace would be.</p>
  </topic>
  <topic id="scorep-memory" title="Score-P's Memory" widgets="scorepMemory memoryLabel" see="scorep-estimate">
    <p>How much memory Score-P may use in each process, such as 200M (SCOREP_TOTAL_MEMORY). With too
      little, a trace is written out while the program runs, which distorts its times. The estimate says
      how much is enough.</p>
  </topic>
  <topic id="scorep-filter" title="Score-P's Filter"
         widgets="scorepFilter scorepFilterLabel browseFilter scorepFilterDialog" see="scorep-estimate">
    <p>A file that names the routines for Score-P to leave out (SCOREP_FILTERING_FILE). Their time then
      counts for their callers.</p>
    <pre>SCOREP_REGION_NAMES_BEGIN
  EXCLUDE get_* dot
SCOREP_REGION_NAMES_END</pre>
  </topic>
  <topic id="scorep-estimate" title="The Estimate and the Proposed Filter"
         widgets="setupWindow.estimate estimateLabel useFilter" see="scorep-filter scorep-memory profile-or-trace">
    <p>After a profile, the installation's scorep-score tells how large a trace of the same run would be.
      Its whole table is in the run's output.</p>
    <p>It also writes a filter for the routines that are short and called often. Use Proposed Filter puts
      that in the Filter field. Record a profile again to see the estimate with the filter in force.</p>
  </topic>
  <topic id="measure" title="Run Now, Submit Job" widgets="setupWindow.measure" see="run-where job-status measurement-output">
    <p>Starts the measurement with the settings above, or submits it. Either way it appends one run to
      the datafile, and goes on if you close the Collector. The program reads the main window's Input File,
      or nothing.</p>
  </topic>
  <topic id="stop-measuring" title="Stop, Cancel Job" widgets="stopMeasuring" see="measure resubmit">
    <p>Ends the run, or cancels the job in Slurm. PCA keeps what it has collected so far. Score-P writes
      its results only when the program ends by itself.</p>
    <pre>pca jobs cancel ID</pre>
  </topic>
  <topic id="resubmit" title="Submit Again" widgets="resubmit" see="measure job-status">
    <p>Submits the job again exactly as it was, under a new ID. To change something first, such as the
      time limit, edit the fields and press Submit Job instead.</p>
    <pre>pca jobs resubmit ID</pre>
  </topic>
  <topic id="open-results" title="Opening the Results" widgets="openResults" see="analyze job-status">
    <p>Opens the Analyzer on the run that this measurement or job added, also if it failed part of the way.</p>
  </topic>
  <topic id="measurement-output" title="The Output of a Run or a Job" widgets="measurementOutput" see="measure job-status">
    <p>The latest of what the program, the launcher and pca print. For a job it is the end of its output
      file, which is slurm-ID.out in the Directory unless you give sbatch another.</p>
  </topic>
</help>
