--  Every line runs but for the marked one.
with Ada.Strings.Unbounded; use Ada.Strings.Unbounded;
with Ada.Text_IO;

procedure Checked is
   function Next (N : Integer) return Integer is
      Text : Unbounded_String := To_Unbounded_String ("finalized");
   begin
      if N > 3 then
         Ada.Text_IO.Put_Line ("many");  -- never
      end if;
      if N = 3 then
         raise Program_Error;  -- runs 1
      end if;
      return N + Length (Text);  -- runs 2
   exception
      when Program_Error =>
         return 0;  -- runs 1
   end Next;
begin
   for N in 1 .. 3 loop
      Ada.Text_IO.Put_Line (Integer'Image (Next (N)));  -- runs 3
   end loop;
end Checked;
