holdfast_part(optimize USES attack core curve envelope generators graph learn random topology
              PRIVATE Eigen3::Eigen)
