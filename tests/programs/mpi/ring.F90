! Each rank sends 10 * (rank + 1) integers to the next, in any of the three bindings. Rank 1 is late.
program ring
#if defined(F08)
  use mpi_f08
#elif defined(MODULE)
  use mpi
#endif
  use iso_c_binding
  implicit none
#if defined(F08)
  type(MPI_Request) :: requests(2)
#else
#if !defined(MODULE)
  include 'mpif.h'
#endif
  integer :: requests(2)
#endif
  interface
    integer(c_int) function usleep(microseconds) bind(c)
      import
      integer(c_int), value :: microseconds
    end function
  end interface
  integer :: rank, ranks, error, sent(100) = 0, received(100), counts(4) = 1, places(4) = [0, 1, 2, 3]

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  call MPI_Alltoallv(sent, counts, places, MPI_INTEGER, received, counts, places, MPI_INTEGER, &
                     MPI_COMM_WORLD, error)
  if (rank == 1) error = usleep(300000)
  call MPI_Irecv(received, 100, MPI_INTEGER, MPI_ANY_SOURCE, 9, MPI_COMM_WORLD, requests(1), error)
  call MPI_Isend(sent, 10 * (rank + 1), MPI_INTEGER, mod(rank + 1, ranks), 9, MPI_COMM_WORLD, &
                 requests(2), error)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, error)
  call MPI_Finalize(error)
end program
