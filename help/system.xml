<?xml version="1.0" encoding="UTF-8"?>
<!-- The queries services, io, faults and tasks, with their questions, metrics and viewpoints. -->
<help>
  <topic id="services" title="The services Query" see="reading-services ask-service-places ask-which-services">
    <p>Records every system call, with its stack, start, duration and result. Its metrics are calls,
      time and errors.</p>
    <pre>pca report solver.pca -q services --by service --metric calls,time,errors</pre>
  </topic>
  <topic id="io" title="The io Query" see="reading-io ask-io-places ask-files">
    <p>Records every read, write, send, receive and copy call, on files, pipes, sockets and terminals.
      It keeps the file, the offset and the size, and never the contents.</p>
    <pre>pca report solver.pca -q io --by file --metric bytes-read,bytes-written</pre>
  </topic>
  <topic id="faults" title="The faults Query" see="reading-faults ask-fault-places ask-fault-addresses">
    <p>Records page faults, each with its stack and address. Where the system denies perf events, the
      totals are still exact, but places are sampled and there are no addresses.</p>
    <pre>pca report solver.pca -q faults --by region</pre>
  </topic>
  <topic id="tasks-query" title="The tasks Query" see="reading-switches ask-switches ask-task-names">
    <p>Counts context switches: the times that a thread gave up its processor, or had it taken away.
      Those of PCA's own making are left out.</p>
    <pre>pca report solver.pca -q tasks --by task --metric voluntary,preempted</pre>
  </topic>

  <topic id="io-usage" title="I/O Usage" widgets="category_io-usage" see="reading-io ask-io-places ask-files ask-record-sizes">
    <p>Questions about reading and writing: which lines do it, to which files, and in what sizes. Every
      call is recorded, so the numbers are exact. One run answers them all.</p>
  </topic>
  <topic id="ask-io-places" title="Where Does I/O Happen?" widgets="question_io-places" see="reading-io metric-calls ask-files">
    <p>Shows I/O calls by the routine of yours that made them, directly or through a library. Choose the
      metric I/O time to rank the routines by how long their calls took.</p>
  </topic>
  <topic id="ask-io-services" title="Which I/O Services Are Used?" widgets="question_io-services" see="by-service ask-which-services">
    <p>Shows I/O calls by system call, such as read, writev and sendfile. Zoom in on one to see who
      makes it.</p>
  </topic>
  <topic id="ask-read-places" title="Where Are the Reads?" widgets="question_read-places" see="metric-reads ask-read-counts">
    <p>Shows reads by line. A line that reads through a buffer, as fgets does, is charged only when the
      buffer runs empty.</p>
  </topic>
  <topic id="ask-read-counts" title="How Many Reads Are There?" widgets="question_read-counts" see="metric-reads ask-record-sizes">
    <p>Shows the number of reads of each file, and their total. Zoom in on a file to see the routines
      that read it.</p>
  </topic>
  <topic id="ask-write-places" title="Where Are the Writes?" widgets="question_write-places" see="metric-writes ask-write-counts">
    <p>Shows writes by line. Buffered output is charged to the line that flushed it: the printf that
      filled the buffer, an fflush or fclose, or the program's exit.</p>
  </topic>
  <topic id="ask-write-counts" title="How Many Writes Are There?" widgets="question_write-counts" see="metric-writes ask-record-sizes">
    <p>Shows the number of writes to each file, and their total. Very many often mean a flush after
      each line, as std::endl makes.</p>
  </topic>
  <topic id="ask-physical-reads" title="Where Are the Physical Reads?" widgets="question_physical-reads" see="metric-physical ask-read-places">
    <p>Shows the blocks that had to be fetched from a device, by routine. A file that is in the
      kernel's cache needs none, so a second run often shows far fewer than the first.</p>
  </topic>
  <topic id="ask-physical-writes" title="Where Are the Physical Writes?" widgets="question_physical-writes" see="metric-physical ask-write-places">
    <p>Shows the blocks that were destined for a device, by routine. The kernel counts a page when a
      write first changes it, although it reaches the disk later.</p>
  </topic>
  <topic id="ask-files" title="Which Files Are Used?" widgets="question_files" see="by-file metric-bytes">
    <p>Shows I/O calls by file, pipe, socket and terminal. The metrics Bytes read and Bytes written
      show the traffic instead.</p>
  </topic>
  <topic id="ask-blocks" title="Which Blocks Are Used?" widgets="question_blocks" see="by-block ask-files">
    <p>Shows I/O calls by file and by the block at which they begin. A block with many calls is read or
      rewritten again and again, and may be worth keeping in memory.</p>
  </topic>
  <topic id="ask-file-keys" title="Which File Keys Are Used?" widgets="question_file-keys" see="by-file-key ask-files">
    <p>Shows I/O calls by device and inode. It tells apart files that had the same name in turn, and
      joins the names of one file.</p>
  </topic>
  <topic id="ask-record-sizes" title="What Are the Record Sizes?" widgets="question_record-sizes" see="by-size metric-mean-size">
    <p>Shows I/O calls by the bytes that each moved. Many calls of a few bytes cost far more than a few
      large ones. Zoom in on the small sizes to find the code that needs a buffer.</p>
  </topic>

  <topic id="system-services" title="System Services" widgets="category_system-services" see="reading-services ask-service-places ask-which-services">
    <p>Questions about what the program asks of the kernel. Every system call is recorded, from the
      loader's first to the exit.</p>
  </topic>
  <topic id="ask-service-places" title="Where Are System Services Called?" widgets="question_service-places" see="reading-services metric-errors">
    <p>Shows system calls by the routine of yours that made them, directly or through a library. Calls
      before main and after it belong to the loader and the C library.</p>
  </topic>
  <topic id="ask-which-services" title="Which System Services Are Called?" widgets="question_which-services" see="by-service by-error">
    <p>Shows the number of calls of each system call. Zoom in on one to see the routines that make
      it.</p>
  </topic>

  <topic id="page-faults" title="Page Faults" widgets="category_page-faults" see="reading-faults ask-fault-places ask-fault-addresses">
    <p>Questions about the first touch of each page of memory, at which the kernel must supply it. A
      fault costs microseconds, and one that waits for a disk far more.</p>
  </topic>
  <topic id="ask-fault-places" title="Where Do Page Faults Happen?" widgets="question_fault-places" see="reading-faults metric-faults">
    <p>Shows page faults by routine. A fault inside a library, as in memset, is charged to the routine
      of yours that called it.</p>
  </topic>
  <topic id="ask-fault-addresses" title="Which Addresses Fault?" widgets="question_fault-addresses" see="by-address by-region">
    <p>Shows page faults by region and page. A page that faults more than once was given back to the
      kernel and asked for again, or was copied after a fork.</p>
  </topic>

  <topic id="ada-tasking" title="Ada Tasking" widgets="category_ada-tasking" see="reading-switches ask-switches ask-task-names ask-task-types ask-task-priorities">
    <p>Questions about tasks and how often they switch. Ada tasks have their own names, types and
      priorities. Threads of other languages have their name, start routine and scheduler priority.</p>
  </topic>
  <topic id="ask-switches" title="Who Switches Context?" widgets="question_switches" see="metric-switches reading-switches">
    <p>Shows context switches by the routine in which they happen. A rendezvous, a contended lock, a
      delay and a wait for input each make one.</p>
  </topic>
  <topic id="ask-task-names" title="Which Tasks Switch, by Name?" widgets="question_task-names" see="by-task metric-switches">
    <p>Shows context switches by task. An Ada task has its full name, such as workers(3). Zoom in on
      one to see where it waits.</p>
  </topic>
  <topic id="ask-task-types" title="Which Tasks Switch, by Type?" widgets="question_task-types" see="by-task-type metric-switches">
    <p>Shows context switches by task type, so that all the tasks of a pool make one row.</p>
  </topic>
  <topic id="ask-task-priorities" title="Which Tasks Switch, by Priority?" widgets="question_task-priorities" see="by-priority metric-switches">
    <p>Shows context switches by priority. Choose the metric Preempted to see whether urgent tasks lose
      their processors.</p>
  </topic>

  <topic id="metric-errors" title="Errors" widgets="metric_errors" see="by-error ask-which-services">
    <p>The system calls that failed. Many are routine, such as ENOENT in a search along a path. The
      Error viewpoint tells them apart.</p>
  </topic>
  <topic id="metric-reads" title="Reads" widgets="metric_reads" see="metric-writes metric-bytes">
    <p>The calls that read or receive, also those that fail or find the end of the file. A copy, such
      as sendfile, is a read of one file and a write of another.</p>
  </topic>
  <topic id="metric-writes" title="Writes" widgets="metric_writes" see="metric-reads metric-bytes">
    <p>The calls that write or send, also those that fail. They are the calls that reach the kernel, so
      a thousand printf calls may make one.</p>
  </topic>
  <topic id="metric-bytes" title="Bytes Read and Written" widgets="metric_bytes-read metric_bytes-written" see="metric-mean-size by-file">
    <p>The bytes that calls moved, which may be fewer than they asked for. Traffic through mapped files
      and io_uring makes no such calls; the heading says when there was some.</p>
  </topic>
  <topic id="metric-mean-size" title="Mean Size" widgets="metric_mean-size" see="by-size metric-bytes">
    <p>The bytes read and written, divided by the number of reads and writes. Rows do not add up to the
      figure in the heading, which is the mean of them all.</p>
  </topic>
  <topic id="metric-physical" title="Physical Reads and Writes" widgets="metric_physical-reads metric_physical-writes" see="ask-physical-reads ask-physical-writes">
    <p>Blocks of 512 bytes that a call fetched from a device, or changed in the cache for the kernel to
      write later. Reading ahead is charged to the call that set it off. Pipes, sockets and files in
      memory have none.</p>
  </topic>
  <topic id="metric-faults" title="Faults and Major Faults" widgets="metric_faults metric_major" see="ask-fault-places by-region">
    <p>Page faults counts them all. Major faults are those that waited for a device: for a mapped file
      that was not in the cache, or for memory that was swapped out.</p>
  </topic>
  <topic id="metric-switches" title="Context Switches" widgets="metric_switches metric_voluntary metric_preempted" see="ask-switches by-state">
    <item>Voluntary: the thread had to wait, as for a lock, a rendezvous or input.</item>
    <item>Preempted: it could have gone on, but another thread got the processor.</item>
    <item>Context switches: both together.</item>
  </topic>

  <topic id="by-task-type" title="By Task Type" widgets="viewpoint_task-type" see="viewpoint by-task by-priority">
    <p>A row for each Ada task type; a single task is a type of its own. Other threads go by the routine
      that they were started in. It works for every query, also for process time.</p>
  </topic>
  <topic id="by-priority" title="By Priority" widgets="viewpoint_priority" see="viewpoint by-task by-task-type">
    <p>A row for each base priority of Ada tasks. Other threads go by the scheduler's policy and
      priority, such as nice 5 or fifo 10.</p>
  </topic>
  <topic id="by-error" title="By Error" widgets="viewpoint_error" see="viewpoint metric-errors">
    <p>A row for each way in which calls failed, such as ENOENT, and one for those that succeeded.</p>
  </topic>
  <topic id="by-duration" title="By Duration" widgets="viewpoint_duration" see="viewpoint by-size">
    <p>Groups calls by how long each took, in powers of two. It shows the few slow calls that a total
      hides. Zoom in on a row to see who made them.</p>
  </topic>
  <topic id="by-file" title="By File" widgets="viewpoint_file" see="viewpoint by-file-key ask-files">
    <p>A row for each file, under the last name that it had, and for each pipe, socket and terminal. A
      file keeps its row through dup, fork and exec.</p>
  </topic>
  <topic id="by-size" title="By Size" widgets="viewpoint_size" see="viewpoint ask-record-sizes">
    <p>Groups calls by the bytes that each moved, in powers of two. Calls that failed or found the end
      of a file moved none.</p>
  </topic>
  <topic id="by-block" title="By Block" widgets="viewpoint_block" see="viewpoint ask-blocks">
    <p>A row for each block of 512 bytes, counted from 1. Bytes are shared among the blocks that a
      transfer spans; calls and time go to its first. Where there are very many blocks, a row holds
      several.</p>
  </topic>
  <topic id="by-file-key" title="By File Key" widgets="viewpoint_file-key" see="viewpoint by-file">
    <p>A row for each device and inode, which is how the kernel knows a file whatever it is called.</p>
  </topic>
  <topic id="by-address" title="By Address" widgets="viewpoint_address" see="viewpoint by-region">
    <p>A row for each page of 4096 bytes. Addresses differ from one run to the next; regions do not.
      Faults inside system calls, and sampled ones, have no address.</p>
  </topic>
  <topic id="by-region" title="By Region" widgets="viewpoint_region" see="viewpoint by-address">
    <p>A row for the heap, one for the stacks, and one for each mapped file and each global variable in
      which faults fell.</p>
  </topic>
</help>
