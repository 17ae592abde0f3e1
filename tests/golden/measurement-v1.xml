<measurement version="1">
  <program>./solver</program>
  <arguments>-n 5 '&lt;a &amp; b&gt;' 100%25</arguments>
  <directory>/home/user/gr%C3%B6%C3%9Fe</directory>
  <environment>OMP_NUM_THREADS=4</environment>
  <input-file>input.dat</input-file>
  <datafile>solver.pca</datafile>
  <question>line-counts</question>
  <added-query>calls</added-query>
  <added-query>io</added-query>
  <name>before</name>
  <comment>at -O2</comment>
  <cpu-interval>20</cpu-interval>
  <elapsed-interval>500</elapsed-interval>
  <counting-range>elements</counting-range>
  <counting-element>relax</counting-element>
  <counting-element>grid.c:10-20</counting-element>
  <coverage-range>routines</coverage-range>
  <coverage-element>parse*</coverage-element>
  <image>/usr/lib/libgrid.so</image>
  <event>solving=solve</event>
  <delay>0.5</delay>
  <duration>30</duration>
  <paused>yes</paused>
  <wait-all>yes</wait-all>
  <keep-source>yes</keep-source>
</measurement>
