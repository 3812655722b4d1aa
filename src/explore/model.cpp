#include "explore/model.hpp"

#include "explore/face.hpp"

namespace ramify::explore {
namespace {

class RulesModel final : public Model {
 public:
  explicit RulesModel(const Subject& subject) : subject_(subject), task_(subject.task), program_(subject.program()) {}

  bool is_game() const override { return program_.is_game(); }
  bool is_scored() const override { return program_.is_scored(); }
  const Options& options() const override { return task_.options; }
  std::string title() const override { return subject_.title(); }
  std::vector<std::string> legend() const override { return program_.show(task_.start).legend; }

  Key start() const override { return task_.start; }
  int mover(const Key& position) const override { return program_.mover(position); }
  Outcome outcome(const Key& position) const override {
    return is_game() ? program_.outcome(position) : Outcome{program_.is_goal(position), 0};
  }
  std::vector<rules::LegalMove> moves(const Key& position) const override { return program_.moves(position); }
  std::string write(const Key& position) const override { return subject_.write(position); }
  void show(figure::Node& node, const Key& position, const std::string& written) const override {
    if (!artwork_) artwork_ = std::make_shared<figure::Artwork>(subject_.notation->board(program_));
    // The node's shape says who is to move.
    add_face(node, subject_, artwork_, position,
             mover(position) == 0 ? written : write(program_.with_mover(position, 0)));
  }

  std::unique_ptr<detail::Space> space(Meter& meter, bool fold) const override {
    return task_.space(meter, fold ? backend::Folding::all : backend::Folding::none);
  }
  PuzzleAnswer solve(Meter& meter) const override { return subject_.solve_puzzle(task_, meter); }
  std::shared_ptr<detail::GameSolver> open_solver(Meter& meter, Stats& stats) const override {
    return subject_.open_solver(task_, meter, stats);
  }

 private:
  const Subject& subject_;
  const Task& task_;
  const rules::Program& program_;
  mutable std::shared_ptr<figure::Artwork> artwork_;  ///< Made for the first node.
};

}  // namespace

std::unique_ptr<const Model> model_of(const Subject& subject) { return std::make_unique<RulesModel>(subject); }

}  // namespace ramify::explore
