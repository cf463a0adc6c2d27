import { pageData } from "../common/dom.js";
import { offerTheme } from "../common/theme.js";
import { beTheClassifier } from "./1-classifier.js";
import { theTrick } from "./2-trick.js";
import { twoErrors } from "./3-errors.js";
import { cheatAMeasure } from "./4-cheats.js";
import { moreLabels } from "./5-labels.js";
import { subtleLeaks } from "./6-leaks.js";
import { trustQuiz } from "./7-trust.js";
import { offerAllAnswers } from "./guess.js";
import { drawCorpus, listChapters } from "./navigation.js";

/** @type {WorkshopPage} */
const workshop = pageData();

offerTheme();
listChapters();
drawCorpus(workshop.lesson);
beTheClassifier(workshop.lesson);
theTrick(workshop.lesson.trick);
twoErrors(workshop);
cheatAMeasure(workshop.lesson);
moreLabels(workshop.lesson.heat_map);
subtleLeaks(workshop.lesson);
trustQuiz();
offerAllAnswers();
