--  Three tasks of one type and a single task, each with its priority. A worker waits 20 times.
with Ada.Real_Time;
with Ada.Execution_Time;

procedure Tasking is
   procedure Compute (Milliseconds : Natural) is
      use Ada.Execution_Time;
      Finish : constant CPU_Time := Clock + Ada.Real_Time.Milliseconds (Milliseconds);
   begin
      while Clock < Finish loop
         null;
      end loop;
   end Compute;

   task type Worker_With_A_Long_Name is
      pragma Priority (10);
   end Worker_With_A_Long_Name;

   task body Worker_With_A_Long_Name is
   begin
      for Turn in 1 .. 20 loop
         delay 0.002;
      end loop;
      Compute (40);
   end Worker_With_A_Long_Name;

   task Lonely_Bookkeeper is
      pragma Priority (20);
      entry Report;
   end Lonely_Bookkeeper;

   task body Lonely_Bookkeeper is
   begin
      accept Report;
      delay 0.002;
   end Lonely_Bookkeeper;

   Crew_Of_Many_Workers : array (1 .. 3) of Worker_With_A_Long_Name;
begin
   Lonely_Bookkeeper.Report;
end Tasking;
