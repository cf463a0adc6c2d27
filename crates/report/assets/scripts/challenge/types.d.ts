// From `html/challenge.rs`. This file is for the type checker alone.

interface ChallengeScore {
  claimed: number | null;
  accuracy: number;
  interval: Interval;
  points: string;
  is_missed: boolean;
}

interface ChallengeTeam {
  name: string;
  place: string;
  score: ChallengeScore;
  remarks: string[];
}

interface ChallengeLeak {
  title: string;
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
  careful: ChallengeScore;
}
