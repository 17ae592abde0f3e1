--  A package's procedure, a nested one and a task compute for 0.2 seconds each.
with Ada.Execution_Time; use Ada.Execution_Time;
with Ada.Real_Time;

procedure Names is
   procedure Spin is
      Stop : constant CPU_Time := Clock + Ada.Real_Time.Milliseconds (200);
      Turn : Integer with Volatile;
   begin
      while Clock < Stop loop
         for I in 1 .. 200_000 loop
            Turn := I;
         end loop;
      end loop;
   end Spin;

   package Physics is
      procedure Advance_Time;
   end Physics;

   package body Physics is
      procedure Advance_Time is
      begin
         Spin;
      end Advance_Time;
   end Physics;

   procedure Nested is
   begin
      Spin;
   end Nested;

   task Worker;

   task body Worker is
   begin
      Spin;
   end Worker;
begin
   Physics.Advance_Time;
   Nested;
end Names;
