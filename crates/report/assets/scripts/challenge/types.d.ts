// From `html/challenge.rs`. This file is for the type checker alone.

interface ChallengeScore {
  claimed: number | null;
  accuracy: number;
  interval: Interval;
  miss: number | null;
  turned: number;
  points: string;
  is_missed: boolean;
}

interface ChallengeTeam {
  name: string;
  place: string;
  score: ChallengeScore;
  exposure: string | null;
  before: {
    claimed: number | null;
    accuracy: number | null;
    points: string;
    mended: string[];
  } | null;
}

interface ChallengeLeak {
  title: string;
  leaves_trace: boolean;
  description: string;
  remedy: string;
  found_as: string;
  score: ChallengeScore;
  teams: string[];
}

interface ChallengePage {
  teams: ChallengeTeam[];
  problems: string[];
  leaks: ChallengeLeak[];
  unplanted: ChallengeScore;
  careless: ChallengeScore;
  careful: ChallengeScore;
}
