<job version="1">
  <key>18f6b1c2d3e4f500001234</key>
  <id>4711</id>
  <cluster>north</cluster>
  <submitted>1798880000</submitted>
  <option>collect</option>
  <option>--query=mpi</option>
  <word>./solver</word>
  <word></word>
  <word>a &lt; $b%0A</word>
  <directory>/home/user/gr%C3%B6%C3%9Fe</directory>
  <datafile>/scratch/solver.pca</datafile>
  <input-file>input.dat</input-file>
  <variable>MODE=fast</variable>
  <nodes>2</nodes>
  <ranks>8</ranks>
  <threads>4</threads>
  <time>1:30:00</time>
  <launcher></launcher>
  <sbatch>--partition=debug</sbatch>
  <output>/scratch/slurm-4711.out</output>
  <cancelled>yes</cancelled>
  <status>FAILED</status>
  <reason>cancelled</reason>
  <final>yes</final>
</job>
