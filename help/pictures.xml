<?xml version="1.0" encoding="UTF-8"?>
<help>
  <topic id="picture" title="Working in a Picture" widgets="picture pictureWindow"
         see="flame timeline grid saving-pictures">
    <p>The line under a flame graph, a timeline or a two-dimensional chart tells the name and the
      figures of what is under the pointer, or else of the selection. The other charts share that
      selection. Search marks the names that hold its text in violet, and the wheel scrolls.</p>
    <item>A click selects, and the arrow keys move the selection. With Ctrl they move further, and Home
      and End go to the ends of the line.</item>
    <item>A double click or Return zooms a flame graph to the selected frame. On a frame that has the
      whole width already, and in the other two pictures, it opens the selection.</item>
    <item>Backspace zooms a flame graph out by one caller, a double click on a grey caller out to
      there, and Escape all the way.</item>
    <item>The right button has a menu for what is under the pointer: its source, its callers, and
      filters that keep it or leave it out.</item>
    <item>Dragging across a timeline shows only that span of time. From the keyboard, mark the span
      with Shift and the arrows, and press Return.</item>
  </topic>
  <topic id="flame" title="Flame Graph" widgets="flame flameItem"
         see="picture call-tree saving-pictures">
    <p>The whole call tree at one glance. Each box is a routine, standing on its caller, and is as wide
      as its inclusive amount. Look for wide boxes with little on top: that is where the work is done.
      From left to right is not time; the widest comes first.</p>
    <p>Your own code is orange, and libraries and system headers are blue. Callees too narrow to see
      are one pale box until you zoom in. Inverted, the graph hangs from the routines that do the work,
      and leads down to their callers.</p>
    <p>In a comparison the widths are those of the new runs. What grew is orange, what shrank is blue,
      and a change within the sampling error is grey. Swap the two sides to see code that is gone.</p>
    <p>Idle threads are left out of elapsed time, unless you sort by value. Counts and coverage have no
      stacks, and so no flame graph; dynamic calls have.</p>
    <pre>pca export prog.pca --chart flame --to svg -o flame.svg</pre>
  </topic>
  <topic id="timeline" title="Timeline" widgets="timeline timelineItem"
         see="picture by-state by-event by-time saving-pictures">
    <p>A lane for each thread, with time running to the right and the program's events above. With
      process time or elapsed time, blue is running, orange is waiting for a processor, and grey is blocked. Use it to
      find phases, threads that take turns at a lock, and one thread that keeps the others waiting.</p>
    <p>With any other query, the height is how much happened then. Counts and bytes come in bursts, so
      their scale is logarithmic. The first viewpoint chooses the lanes, such as process or file, and
      the second the colours.</p>
    <p>Drag across a span to filter every chart by it: the flame graph then shows what ran in that
      phase. Back undoes it. Sampled time is placed only as exactly as the sampling interval.</p>
    <pre>pca export prog.pca --chart timeline --to png -o timeline.png</pre>
  </topic>
  <topic id="grid" title="Two-Dimensional Chart" widgets="grid gridItem"
         see="picture viewpoint metric saving-pictures">
    <p>One viewpoint runs down and another across, and the darker a cell, the greater its amount.
      Routines by time shows the phases of a program, routines by thread an uneven share of the work,
      and files by size who reads in small pieces.</p>
    <p>The busiest lines and columns come first, but time and sizes keep their own order. Where a few
      cells dwarf the rest, each shade stands for twice the one before, and the legend says so. The
      numbers are those of a table by the same two viewpoints.</p>
    <pre>pca export prog.pca --chart 2d --by routine,thread --to pdf -o work.pdf</pre>
  </topic>
  <topic id="saving-pictures" title="Saving a Chart as a Picture" see="flame timeline grid exporting">
    <p>Any chart can be saved from the Analyzer's File menu, or by a command. The picture has the
      chart's heading, so it says by itself which runs and filters it shows.</p>
    <pre>pca export prog.pca --to svg -o hot.svg
pca export prog.pca --chart source --element solve --to pdf -o solve.pdf
pca export new.pca --base old.pca --chart flame --to png -o change.png</pre>
    <item>SVG suits web pages. Its text can be searched, and a browser shows the figures of the frame
      or cell under the pointer.</item>
    <item>PNG suits chat and bug reports.</item>
    <item>PDF suits print. A long chart goes on over more pages.</item>
    <item>CSV has every number, also of the rows that a picture has no room for.</item>
  </topic>
</help>
